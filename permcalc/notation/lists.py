"""Brackets that hold bracketed points: a list of cycles, a commutator, or two rows."""

from __future__ import annotations

from permcalc.notation import constructors
from permcalc.notation.brackets import Bracket, contents
from permcalc.notation.forms import Forms
from permcalc.notation.tokens import Token
from permcalc.notation.tree import Commutator, Cycles, Node


def commutator(x: Node, y: Node, forms: Forms) -> Node:
    forms.notes.add("Read [x, y] as the commutator x y x⁻¹ y⁻¹. GAP's is x⁻¹ y⁻¹ x y: for that, write [x^-1, y^-1].")
    return Commutator(x, y)


def list_of_cycles(bracket: Bracket, members: list[Token], forms: Forms) -> Node | None:
    """Read brackets that hold only bracketed points; return None where they merely group."""
    if all(member.kind == "(" for member in members):
        if len(members) == 1:
            return None
        nodes = [forms.read(contents(member), "(") for member in members]
        cycles = [node.cycles[0] if node.cycles else [] for node in nodes if isinstance(node, Cycles)]
        if len(members) == 2 and bracket.kind == "[":
            if len(cycles) < 2 or not set(cycles[0]).isdisjoint(cycles[1]):
                return commutator(nodes[0], nodes[1], forms)
            forms.notes.add(
                "Read the two disjoint cycles in [ ] as a list of cycles. "
                "Their commutator, written x y x^-1 y^-1, would be I."
            )
        return constructors.disjoint_cycles(cycles, members) if len(cycles) == len(members) else None
    if bracket.kind == "(" or any(member.kind != bracket.kind for member in members):
        return None
    return _nested_lists(members, forms)


def _nested_lists(members: list[Token], forms: Forms) -> Node | None:
    cycles = [constructors.cycle_of(member, forms) for member in members]
    images = [sorted(cycle) in (list(range(len(cycle))), list(range(1, len(cycle) + 1))) for cycle in cycles]
    if len(members) == 2 and all(images) and all(cycles) and not set(cycles[0]).isdisjoint(cycles[1]):
        if cycles[0] != sorted(cycles[1]):
            return None
        forms.notes.add("Read the two lists as the rows of two-line form. For cycles, use round brackets.")
        return forms.two_line(*(constructors.listed_numbers(contents(member)) for member in members))
    if images == [True] and cycles[0] and cycles[0][0] != min(cycles[0]):
        forms.notes.add("Read [[…]] as a list of one cycle. For a list of images, use one pair of brackets.")
    return constructors.disjoint_cycles(cycles, members)
