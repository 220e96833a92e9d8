"""Brackets that hold bracketed points: a list of cycles, a commutator, or two rows."""

from __future__ import annotations

from permcalc.notation.doubts import Spellings
from permcalc.notation.syntax import constructors, point_lists
from permcalc.notation.syntax.brackets import Bracket, contents, span_of
from permcalc.notation.syntax.forms import Forms
from permcalc.notation.syntax.tokens import LINE, Token
from permcalc.notation.tree import Commutator, Cycles, Node


def list_of_cycles(bracket: Bracket, members: list[Token], forms: Forms) -> Node | None:
    """Read brackets that hold only bracketed points; return None where they merely group."""
    if all(member.kind == "(" for member in members):
        if len(members) == 1:
            return None
        nodes = [forms.points(contents(member), "(") for member in members]
        cycles = [node.cycles[0] if node.cycles else [] for node in nodes if isinstance(node, Cycles)]
        if len(members) == 2 and bracket.kind == "[":
            if len(cycles) < 2 or not set(cycles[0]).isdisjoint(cycles[1]):
                forms.notes.add("commutator")
                return Commutator(*nodes)
            if not forms.style.is_printout:
                forms.notes.add("list_not_commutator")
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
        forms.notes.add("lists_as_rows")
        return forms.two_line(*(constructors.listed_points(contents(member)) for member in members))
    if images == [True] and cycles[0] and cycles[0][0] != min(cycles[0]):
        forms.notes.add("list_of_one_cycle")
    return constructors.disjoint_cycles(cycles, members)


def columns(items: list[Token], forms: Forms) -> Node | None:
    r"""Read two-line form written column by column, as {1 \atop 2}{2 \atop 1}."""
    pairs = []
    for item in items:
        match item:
            case Bracket("{", items=[Token("number" | "letters") as point, Token("row"), image]) if (
                image.kind == point.kind
            ):
                pairs.append((point, image))
            case _:
                return None
    return forms.two_line([point for point, _ in pairs], [image for _, image in pairs])


def ask_of_two_rows(items: list[Token], forms: Forms) -> None:
    """Two brackets with the same points, one above the other, may be two-line form."""
    is_split = items[1].gap == LINE if len(items) == 2 else len(items) == 3 and items[1].kind == "/"
    if not (is_split and constructors.is_point_list(items[0]) and constructors.is_point_list(items[-1])):
        return
    top, bottom = ([each.text for each in contents(items[at]) if each.kind in point_lists.POINTS] for at in (0, -1))
    if len(top) == len(bottom) == 1:
        top, bottom = list(top[0]), list(bottom[0])
    if sorted(top) == sorted(bottom) and len(set(top)) == len(top) > 1:
        spellings: Spellings = {"two-line form": f"({' '.join(top)} / {' '.join(bottom)})"}
        spellings["a product"] = (items[0].span, " * ", items[-1].span, "^-1" * (len(items) == 3))
        forms.notes.ask("rows", span_of(items), spellings)
