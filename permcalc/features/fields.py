"""Reads a query's permutation fields together, so that every wrong one is reported."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from permcalc.algebra.compose import Compose, opposite
from permcalc.algebra.naming import Dihedral
from permcalc.algebra.permutation import IDENTITY, Permutation, moved_by
from permcalc.algebra.points import Point, are_letters, letters_up_to, mixed_points, require_one_kind
from permcalc.errors import PermcalcError, blame, together
from permcalc.notation import Expression, parse
from permcalc.notation.tree import Asked, Equation, Wanted, Within

Names = Mapping[str, Permutation]
_NAMED = ("a", "b")
_WANTED: dict[str, Wanted] = {"expr": "question", "answer": "answer"}


class Fields:
    """The values of some fields. Each may use `a` and `b`, where those come before it; None is not given."""

    def __init__(
        self, compose: Compose, given: Names | None = None, dihedral: Dihedral = "sides", /, **texts: str | None
    ) -> None:
        self.compose = compose
        self.notes: list[str] = []
        self.expressions: dict[str, Expression] = {}
        self.values: dict[str, Permutation] = {}
        self.names: Names = {} if given is None else given
        self.asked: str | None = None  # the order, sign or image that `expr` asks for
        errors = []
        kinds = set()
        for field, text in texts.items():
            if text is None:
                continue
            try:
                expression = self.expressions[field] = parse(
                    text, self.names, _WANTED.get(field, "permutation"), dihedral=dihedral
                )
                value = self._evaluate(field, expression)
                kinds.add(type(next(iter(moved_by(value)), None)))
                if int in kinds and str in kinds:
                    kinds.clear()
                    raise mixed_points((0, len(text)))
                for note in expression.notes_for(compose, self.names):
                    self.notes.append(note if field == "expr" else f"{field}: {note}")
            except PermcalcError as error:
                error.field = field
                errors.append(error)
                value = IDENTITY
            self.values[field] = value
            if field in _NAMED:
                self.names = {**self.names, field: value}
        if errors:
            raise together(errors)

    def _evaluate(self, field: str, expression: Expression) -> Permutation:
        if field != "expr":
            return expression.value(self.compose, self.names)
        value, self.asked = expression.outcome(self.compose, self.names)
        return value

    def __getitem__(self, field: str) -> Permutation:
        return self.values[field]

    @cached_property
    def in_other_order(self) -> tuple[Permutation, str | None]:
        """The value of `expr` and what it asks for, had everything been read in the other order."""
        with blame("expr"):
            return self._outcome_in_other_order(checks=False)

    def fails_in_other_order(self) -> bool:
        """Say whether `expr` states something, such as an equation, that holds in this order alone."""
        try:
            if isinstance(self.expressions["expr"].tree, Asked | Equation | Within):
                self._outcome_in_other_order(checks=True)
        except PermcalcError:
            return True
        return False

    def _outcome_in_other_order(self, checks: bool) -> tuple[Permutation, str | None]:
        compose = opposite(self.compose)
        names: dict[str, Permutation] = {}
        for name in self.names:
            names[name] = self.expressions[name].value(compose, names, checks=False)
        return self.expressions["expr"].outcome(compose, names, checks=checks)

    def points(self, n: int | None, *needed: Permutation) -> Sequence[Point]:
        """Return the points of Sₙ: 1..n, 0..n-1 where 0 was written, or the letters written.

        They must hold what `needed` moves.
        """
        each_written = [expression.points() for expression in self.expressions.values()]
        require_one_kind(*each_written)
        written = set[Point]().union(*each_written)
        n = n or max((expression.degree or 0 for expression in self.expressions.values()), default=0) or None
        moved = set[Point]().union(*(value.moved() for value in needed))
        if are_letters(written):
            return self._letters(n, written, moved)
        first = 0 if 0 in written else 1
        points = range(first, int(max(written, default=1)) + 1 if n is None else first + n)
        largest = int(max(moved, default=first))
        if largest not in points:
            message = f"n = {n} is too small: the point {largest} is moved."
            hint = f"Use an n of {largest + 1 - first} or more, or leave it blank."
            raise PermcalcError("degree_too_small", message, hint=hint, field="n")
        if first == 0:
            self.notes.append(f"0 is a point here, so n = {len(points)} means the points 0 to {points[-1]}.")
        return points

    def _letters(self, n: int | None, written: set[Point], moved: set[Point]) -> list[Point]:
        with blame("n"):
            points = letters_up_to(n, written)
        if not moved.issubset(points):
            message = f"n = {n} is too small: {len(written)} points are written."
            raise PermcalcError("degree_too_small", message, hint="Leave n blank.", field="n")
        if added := [str(point) for point in points if point not in written]:
            self.notes.append(f"To make n = {n} points, {', '.join(added)} joined those written.")
        return points
