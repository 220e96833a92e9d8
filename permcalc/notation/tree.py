"""What the grammar builds. A tree holds no doubt, and no composition order."""

from __future__ import annotations

from dataclasses import dataclass

from permcalc.algebra.permutation import Permutation


@dataclass(slots=True)
class Cycles:
    """Cycles side by side, which may overlap. None at all is the identity."""

    cycles: list[list[int]]


@dataclass(slots=True)
class Constant:
    """A form whose value does not depend on the composition order, such as a list of images."""

    value: Permutation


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


Node = Cycles | Constant | Name | Product | Raised | Commutator
