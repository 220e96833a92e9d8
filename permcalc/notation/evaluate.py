"""Step 5: the value of a tree under one composition order."""

from __future__ import annotations

from collections.abc import Mapping

from permcalc import effort, limits
from permcalc.algebra.compose import Compose
from permcalc.algebra.permutation import IDENTITY, Permutation, cycle_product, product
from permcalc.errors import PermcalcError
from permcalc.notation.tree import Commutator, Constant, Cycles, Name, Node, Product, Raised


class Evaluator:
    def __init__(self, compose: Compose, names: Mapping[str, Permutation]) -> None:
        self.compose = compose
        self.names = dict(names)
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

    def define(self, name: str, tree: Node) -> None:
        self.names[name] = self.value(tree)

    def _apply_exponent(self, base: Permutation, exponent: int | Permutation) -> Permutation:
        self._spend(4 * len(base.moved()))
        return base**exponent if isinstance(exponent, int) else base.conjugate(exponent)

    def _multiply(self, factors: list[Permutation]) -> Permutation:
        self._spend(sum(len(factor.moved()) for factor in factors))
        return product(factors, self.compose)

    def _spend(self, steps: int) -> None:
        """Bound the work, since a short text can name a large permutation many times."""
        self._steps += steps
        if self._steps > limits.EVALUATION_STEPS:
            message = f"This expression needs more than the limit of {limits.EVALUATION_STEPS:,} steps of work."
            raise PermcalcError("limit_exceeded", message, hint="Write a repeated factor as a power: a^1000.")
        effort.expect(steps)
