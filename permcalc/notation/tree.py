"""What the grammar builds. A tree holds no doubt, and no composition order."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import Point
from permcalc.errors import Span

# A question may ask for an order, a sign or an image. Of an answer, only the last side counts.
Wanted = Literal["question", "permutation", "answer"]


@dataclass(slots=True)
class Cycles:
    """Cycles side by side, which may overlap. None at all is the identity."""

    cycles: list[list[Point]]


@dataclass(slots=True)
class Constant:
    """A form whose value does not depend on the composition order, such as a list of images."""

    value: Permutation
    form: Literal["one_line", "two_line", "other"] = "other"


@dataclass(slots=True)
class Name:
    name: str


@dataclass(slots=True)
class Product:
    factors: list[Node]


@dataclass(slots=True)
class Raised:
    """A base and its exponents, leftmost first. A number is a power; a permutation relabels."""

    base: Node
    exponents: list[int | Node]


@dataclass(slots=True)
class Commutator:
    x: Node
    y: Node


@dataclass(slots=True)
class Asked:
    """A permutation's order or sign, or its image of a point that has first gone through `before`."""

    kind: Literal["order", "sign", "image"]
    operand: Node
    point: Point | None = None
    before: list[Node] = field(default_factory=list)


@dataclass(slots=True)
class Within:
    """A permutation that is said to lie in Sₙ, or in Aₙ."""

    operand: Node
    n: int | None
    is_even: bool
    span: Span


@dataclass(slots=True)
class Side:
    node: Node | str  # text is a stated order, sign or point
    text: str
    span: Span


@dataclass(slots=True)
class Equation:
    sides: list[Side]


Node = Cycles | Constant | Name | Product | Raised | Commutator | Asked | Within | Equation


def inner(node: Node) -> Node:
    """Return the permutation that a question, a membership or an equation is about."""
    while isinstance(node, Asked | Within | Equation):
        if isinstance(node, Equation):
            node = next(side.node for side in node.sides if not isinstance(side.node, str))
        else:
            node = node.operand
    return node


def has_table(node: Node | int) -> bool:
    """Say whether any part was written as images rather than as cycles."""
    match node:
        case Product(parts):
            return any(map(has_table, parts))
        case Raised(base, exponents):
            return has_table(base) or any(map(has_table, exponents))
        case Commutator(x, y):
            return has_table(x) or has_table(y)
    return isinstance(node, Constant)
