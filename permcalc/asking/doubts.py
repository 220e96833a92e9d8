"""Readings that the values show to be doubtful. Each is refused, with the wording that would settle it."""

from __future__ import annotations

import re

from permcalc.asking.scope import Work, inside
from permcalc.asking.tree import Node
from permcalc.asking.values import GroupValue, Subset, Value
from permcalc.errors import PermcalcError

# These operations take their answer from the group that is their first operand.
_OF_A_WHOLE_GROUP = {"elements", "cycles", "generators", "subgroups", "sylow", "classes", "group_order", "centre"}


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
