"""Reads a query's permutation fields together, so that every wrong one is reported."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from permcalc.algebra.compose import Compose, opposite
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.errors import PermcalcError, blame, together
from permcalc.notation import Expression, parse

_NAMED = ("a", "b")


class Fields:
    """The values of some fields. Each may use `a` and `b`, where those come before it; None is not given."""

    def __init__(
        self, compose: Compose, given: Mapping[str, Permutation] | None = None, /, **texts: str | None
    ) -> None:
        self.compose = compose
        self.notes: list[str] = []
        self.expressions: dict[str, Expression] = {}
        self.values: dict[str, Permutation] = {}
        self.names = dict(given or {})
        errors = []
        for field, text in texts.items():
            if text is None:
                continue
            try:
                expression = self.expressions[field] = parse(text, self.names)
                value = self._evaluate(field, expression)
            except PermcalcError as error:
                error.field = field
                errors.append(error)
                value = IDENTITY
            else:
                for note in expression.notes:
                    self.notes.append(note if field == "expr" else f"{field}: {note}")
            self.values[field] = value
            if field in _NAMED:
                self.names[field] = value
        if errors:
            raise together(errors)

    def _evaluate(self, field: str, expression: Expression) -> Permutation:
        return expression.value(self.compose, self.names)

    def __getitem__(self, field: str) -> Permutation:
        return self.values[field]

    @cached_property
    def in_other_order(self) -> Permutation:
        """The value of `expr`, had everything been read in the other order."""
        compose = opposite(self.compose)
        names: dict[str, Permutation] = {}
        with blame("expr"):
            for name in self.names:
                names[name] = self.expressions[name].value(compose, names)
            return self.expressions["expr"].value(compose, names)

    def points(self, n: int | None, *needed: Permutation) -> range:
        """Return the points of Sₙ: 1..n, or 0..n-1 where 0 was written. They must hold what `needed` moves."""
        written = set[int]().union(*(expression.points() for expression in self.expressions.values()))
        first = 0 if 0 in written else 1
        points = range(first, max(written, default=1) + 1 if n is None else first + n)
        largest = max(max(value.moved(), default=first) for value in needed)
        if largest not in points:
            message = f"n = {n} is too small: the point {largest} is moved."
            hint = f"Use an n of {largest + 1 - first} or more, or leave it blank."
            raise PermcalcError("degree_too_small", message, hint=hint, field="n")
        if first == 0:
            self.notes.append(f"0 is a point here, so n = {len(points)} means the points 0 to {points[-1]}.")
        return points
