"""Step 7: the value of a tree under one composition order."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise

from permcalc import effort, limits
from permcalc.algebra.compose import Compose, as_applied, opposite
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import IDENTITY, Permutation, cycle_product, moved_by, product
from permcalc.algebra.points import Point, are_letters, can_run_together, domain, in_order, require_fitting
from permcalc.errors import PermcalcError, shorten
from permcalc.notation.tree import (
    Asked,
    Commutator,
    Constant,
    Cycles,
    Equation,
    Name,
    Node,
    Product,
    Raised,
    Side,
    Within,
)
from permcalc.notation.write import arrows, as_transpositions, describe, formats


class Evaluator:
    """`checks` is whether an equation must hold, and a permutation lie in the group that it is said to."""

    def __init__(self, compose: Compose, names: Mapping[str, Permutation], checks: bool = True) -> None:
        self.compose = compose
        self.names = dict(names)
        self.answer: str | None = None  # the order, sign or image that the last tree asked for
        self._checks = checks
        self._given = names
        self._definitions: list[tuple[str, Node]] = []
        self._steps = 0

    def value(self, node: Node) -> Permutation:
        match node:
            case Cycles():
                return cycle_product(node.cycles, self.compose) if node.cycles else IDENTITY
            case Constant():
                return node.value
            case Name():
                if node.name not in self.names:
                    hint = "Give its value in `names`."
                    raise PermcalcError("unknown_name", f"The name {node.name} has no value.", hint=hint)
                return self.names[node.name]
            case Product():
                return self._multiply([self.value(factor) for factor in node.factors])
            case Commutator():
                x, y = self.value(node.x), self.value(node.y)
                return self._multiply([x, y, x.inverse(), y.inverse()])
            case Raised():
                value = self.value(node.base)
                for exponent in node.exponents:
                    value = self._apply_exponent(value, exponent if isinstance(exponent, int) else self.value(exponent))
                return value
            case Asked():
                return self._ask(node)
            case Within():
                return self._within(node)
            case Equation():
                return self._equation(node)

    def define(self, name: str, tree: Node) -> None:
        value = self.value(tree)
        if name and self.answer is not None:
            message = f"{shorten(name)} would be a number or a point, but a name stands for a permutation."
            raise PermcalcError("out_of_place", message)
        self.answer = None
        self._definitions.append((name, tree))
        self.names.update({name: value} if name else {})

    def _apply_exponent(self, base: Permutation, exponent: int | Permutation) -> Permutation:
        self._spend(4 * len(moved_by(base)))
        return base**exponent if isinstance(exponent, int) else base.conjugate(exponent)

    def _multiply(self, factors: list[Permutation]) -> Permutation:
        self._spend(sum(len(moved_by(factor)) or 1 for factor in factors))
        return product(factors, self.compose)

    def _spend(self, steps: int) -> None:
        """Bound the work, since a short text can name a large permutation many times."""
        self._steps += steps
        if self._steps > limits.EVALUATION_STEPS:
            message = f"This expression needs more than the limit of {limits.EVALUATION_STEPS:,} steps of work."
            raise PermcalcError("limit_exceeded", message, hint="Write a repeated factor as a power: a^1000.")
        effort.spend(steps)

    def _ask(self, node: Asked) -> Permutation:
        before = [self.value(each) for each in node.before]
        value = self.value(node.operand)
        self._spend(len(moved_by(value)))
        if node.point is None:
            self.answer = self._property(node, value)
            return value
        point = node.point
        for each in (*before, value):
            require_fitting(point, each.moved())
            point = each(point)
        self.answer = str(point)
        return value

    def _property(self, node: Asked, value: Permutation) -> str:
        match node.kind:
            case "order":
                return str(value.order())
            case "sign":
                return str(value.sign())
            case "cycle_type":
                return ", ".join(map(str, value.cycle_type() or [1]))
            case "transpositions":
                return as_transpositions(value, self.compose)
        n = None if are_letters(value.moved()) else max([node.n or 1, *map(int, value.moved())])
        points = domain(None if 0 in value.moved() else n, value.moved())
        return formats(value, points)[node.kind] or str(value)

    def _within(self, node: Within) -> Permutation:
        value = self.value(node.operand)
        moved, group = value.moved(), f"{'A' if node.is_even else 'S'}{node.n or 'n'}"
        self._spend(len(moved))
        needed = len(moved) if are_letters(moved) else int(max(moved, default=0))
        if 0 in moved:
            needed += 1
        if self._checks and node.n is not None and needed > node.n:
            what = f"{len(moved)} letters" if are_letters(moved) else f"the point {max(moved)}"
            message = f"This permutation moves {what}, so it lies outside {group}."
            raise PermcalcError("degree_too_small", message, node.span, "Correct the point, or n.")
        if self._checks and node.group and value not in node.group[1]:
            raise PermcalcError("not_a_member", f"{shorten(str(value), 200)} is not in {node.group[0]}.", node.span)
        if self._checks and node.is_even and value.sign() < 0:
            raise PermcalcError("not_a_member", f"This permutation is odd, so it lies outside {group}.", node.span)
        return value

    def _side(self, side: Side) -> tuple[Permutation | None, Permutation | str]:
        """Return a side's permutation, and what is compared: that, or the value that it asks for or states."""
        if isinstance(side.node, str):
            return None, side.node.lstrip("+")
        self.answer = None
        value = self.value(side.node)
        self._spend(len(moved_by(value)))
        return value, self.answer or value

    def _equation(self, node: Equation) -> Permutation:
        found = [self._side(side) for side in node.sides]
        for step, (left, right) in enumerate(pairwise(found), 1):
            if self._checks and left[1] != right[1]:
                raise self._sides_differ(node, step, left[1], right[1])
        value, compared = next(each for each in found if each[0] is not None)
        self.answer = compared if isinstance(compared, str) else None
        return value or IDENTITY

    def _sides_differ(self, node: Equation, step: int, x: Permutation | str, y: Permutation | str) -> PermcalcError:
        left, right = node.sides[step - 1 : step + 1]
        other = Evaluator(opposite(self.compose), self._given, checks=False)
        for definition in self._definitions:
            other.define(*definition)
        verdict = "It does hold" if other._side(left)[1] == other._side(right)[1] else "It does not hold either"
        where = f"Step {step} of {len(node.sides) - 1} fails" if len(node.sides) > 2 else "The sides differ"
        message = (
            f"{where}: in {shorten(left.text, 80)} = {shorten(right.text, 80)}, the left side is "
            f"{self._written(x)} and the right side is {self._written(y)}."
        )
        span, hint = (left.span[0], right.span[1]), None
        if isinstance(self._given, Notation) and not self._given.writes_cycles:
            # A family's laws, such as i j = k, hold in either order, and its points are not the user's.
            return PermcalcError("sides_differ", message, span)
        first = "left" if self.compose == "rtl" else "right"
        message += f" {verdict} in the other order, where the {first} factor acts first."
        if isinstance(x, Permutation) and isinstance(y, Permutation):
            point = in_order(point for point in x.moved() | y.moved() if x(point) != y(point))[0]
            # Every side before the failing step is equal, so the nearest product among them shows the most.
            traces = [self._trace(side, point) for side in (*node.sides[step - 1 :: -1][:5], right)]
            hint = f"The left side sends {point} to {x(point)}, but the right side sends it to {y(point)}."
            hint += next(filter(None, traces[:-1]), "") + traces[-1]
        return PermcalcError("sides_differ", message, span, hint)

    def _written(self, value: Permutation | str) -> str:
        if isinstance(self._given, Notation) and isinstance(value, Permutation) and self._given.can_write(value):
            return shorten(self._given.write(value), 200)
        return shorten(str(value), 200)

    def _trace(self, side: Side, point: Point) -> str:
        match side.node:
            case Product(written):
                pass
            case Cycles(cycles) if cycles[1:]:
                written = [Cycles([cycle]) for cycle in cycles]
            case _:
                return ""
        factors = as_applied(written, self.compose)
        if len(factors) > limits.TRACE_FACTORS:
            return ""
        path = [point]
        for factor in factors:
            path.append(self.value(factor)(path[-1]))
        labels = ", then ".join(
            shorten(describe(factor, compact=can_run_together(self.value(factor).moved()))) for factor in factors
        )
        return f" In {shorten(side.text, 80)}, follow {point} through {labels}: {arrows(path)}."
