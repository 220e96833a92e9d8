"""Readings that the values show to be doubtful. Each is refused, with the wording that would settle it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from permcalc.asking.meaning.scope import Scope, Work, either_group, inside
from permcalc.asking.meaning.values import GroupValue, Subset, Value
from permcalc.asking.tree import Node
from permcalc.errors import PermcalcError

# These operations take their answer from the group that is their first operand.
_OF_A_WHOLE_GROUP = {"elements", "cycles", "generators", "subgroups", "sylow", "classes", "group_order", "centre"}
# Each of these gives a subgroup, which depends on the group that it is taken in.
_RELATIVE = {"centralizer", "normalizer", "normal_closure", "stabilizer"}
# These take a subgroup and the group that it is set in.
_RELATING = _RELATIVE | {"subgroup", "below", "such_subgroup", "normal", "index", "cosets", "coset_of", "class"}
_RELATING |= {"quotient", "conjugate"}
_OF_A_SUBGROUP = {"size", "count", "cardinality", "elements", "isomorphic", "property"}


def is_relative(node: Node) -> bool:
    """Say whether a part is one such as C(x) or “the centre”, which names no group to take it in."""
    is_bare = node.operation in ("centre", "derived") and node.operands[0].operation == "ambient"
    return is_bare or node.operation in _RELATIVE


def require_one_group(outer: Scope, inner: Scope, asked: Node, value: Callable[[Node, Scope], Value]) -> None:
    """In [H : C(x)], the H is the index's, and C(x) may be taken in H or in the line's group."""
    parts = list(_related_relatives(asked))
    if not (parts and inner.group and outer.group) or inner.group.top.above or inner.group.group == outer.group.group:
        return
    for part in parts:
        near = value(part, inner)
        try:
            far = value(part, outer)
        except PermcalcError as error:
            if error.code == "limit_exceeded":
                raise
            continue  # It means nothing in the line's group, so there is no doubt.
        # The two may agree, as they do in [N(H) : C(H)].
        if isinstance(near, GroupValue) and isinstance(far, GroupValue) and near.group != far.group:
            raise either_group(inner.group, outer.group, "Give each part its group, as in C_G(x) or N_H(K).")


def _related_relatives(node: Node, is_related: bool = False) -> Iterator[Node]:
    if is_related and is_relative(node):
        yield node
    elif node.operation != "in":
        for each in node.operands:
            yield from _related_relatives(each, is_related or node.operation in _RELATING)


def require_plain_operands(text: str, node: Node, operands: list[Value]) -> None:
    """A set is no member, and in G/N the name N is both."""
    first = operands[0] if operands else None
    if (
        node.operation == "member"
        and isinstance(first, Subset | GroupValue)
        and re.search("[∈∉]|(?:element|member) of", text[node.operands[0].span[1] : node.span[1]])
    ):
        message = f"{first} is a set, and not one member."
        raise PermcalcError("wrong_kind", message, hint="To ask whether it lies inside, use ⊆.")
    for each in operands if node.operation in _OF_A_SUBGROUP else ():
        given = each.operands[0] if each.operation == "projected" else None
        if isinstance(given, GroupValue) or (isinstance(given, Subset) and not given.coset):
            message = f"{each} could be a set of the group's members, or one member of the quotient."
            raise PermcalcError("not_notation", message, hint="For the set, leave the quotient out.")


def require_taken_in(group: GroupValue, found: Value, work: Work) -> None:
    """Refuse “the elements of S4 in A4”, where the last group would count for nothing."""
    first = found.operands[0] if found.operands else None
    if first is not None and found.operation in ("count", "exists", "not"):
        require_taken_in(group, first, work)
        return
    whole = first if found.operation in _OF_A_WHOLE_GROUP else found.place if found.kind in ("set", "list") else None
    if not isinstance(whole, GroupValue) or whole.identity is group.identity:
        return
    # In “the order of A4/V4 in S4”, the group only says where the parts are read.
    if whole.operation in ("quotient", "direct_product", "aut", "inn"):
        return
    try:
        inside(group, whole, work)
    except PermcalcError as error:
        error.hint = error.hint or f"For what two groups have in common, ask about {whole:tight} ∩ {group:tight}."
        raise


def require_one_or_all(text: str, node: Node, found: Value) -> None:
    """Tell “containing a 3-cycle” and “containing 3-cycles” from “containing all the 3-cycles”."""
    head = node
    while head.operation == "in":
        head = head.operands[0]
    says_all = re.search(r"\b(?:all|the) \Z", text[: head.span[0]], re.IGNORECASE)
    may_mean_any = head.operation == "one" or (head.operation in ("elements", "cycles", "generators") and not says_all)
    if may_mean_any and isinstance(found, Subset) and found.count != 1:
        message = f"The {found} number {found.count:,}, and this could mean any of them or all."
        raise PermcalcError("not_notation", message, node.span, "Name the one, or write “all the …”.")
