"""What a condition or a closing “in G” is about. English leaves that to the reader, so a doubtful case is refused."""

from __future__ import annotations

import re
from copy import deepcopy

from permcalc.asking.outline import Outline
from permcalc.asking.tree import Node
from permcalc.errors import PermcalcError, Span

_OF_SUBGROUPS = ("subgroups", "sylow")
_LISTS = (*_OF_SUBGROUPS, "elements", "groups")
# The values of these depend on the group that they are taken in.
_NEED_A_GROUP = ("ambient", "index", "cosets", "class", "centralizer", "normalizer", "normal_closure", "stabilizer")
_NARROWS = "A condition picks out subgroups, elements or groups, as in “subgroups of order 4 in D4”."
_VERB = re.compile(" (?:are|have|has|contain) ", re.IGNORECASE)
_OPENS_A_CLAIM = re.compile(r"(?:\A|[.;,:)\n]|\b(?:whether|if|that|or not|then|disprove|false))\s*\Z", re.IGNORECASE)


def narrowed(outline: Outline, node: Node, found: re.Match[str], of: Node | None) -> Node:
    """A condition narrows the nearest list, and a verb is about its subject, as in “all subgroups are normal”.

    `of` is the group that follows the condition, as in “subgroups of order 4 of D4”.
    """
    first, bound = node.operands[:2]
    has_verb = _VERB.match(found.string, found.end("x"))
    lists = [each for each in ([_head(first)] if has_verb else first.walk()) if each.operation in _LISTS]
    if not lists or (of and lists[-1].operands[0].operation != "ambient"):
        raise PermcalcError("not_notation", "This wording is not understood here.", node.span, _NARROWS)
    listed, word = lists[-1], found["w"].lower()
    if word == "index" and "contain" in found["x"].lower():
        message = "The index could be that of these subgroups, or of what they contain."
        raise PermcalcError("not_notation", message, node.span, "Ask for them by their order.")
    if of:
        listed.operands[0] = of
    # In “subgroups containing V4 in A4”, V4 has no use for the group, so it is the list's.
    group = None
    if _ends_in_a_group(outline, bound) and not _needing_a_group(bound.operands[0]):
        bound, group = bound.operands
    if "contain" in word and listed.operands[0].operation != "ambient":
        bound = Node("in", bound.span, [bound, listed.operands[0]])  # as the s of “subgroups of D4 containing s” is
    before = deepcopy(first)
    listed.operands.append(Node("having", node.span, [bound, *node.operands[2:]]))
    if has_verb and _OPENS_A_CLAIM.search(outline.text, 0, node.span[0]) and found["x"][:5].lower() != "which":
        first = Node("every", node.span, [before, first])
    return Node("in", node.span, [first, group]) if group else first


def set_in(outline: Outline, span: Span, asked: Node, group: Node) -> Node:
    """Set a question in a group, where its parts may have named groups of their own."""
    if _ends_in_a_group(outline, asked) and _needing_a_group(asked.operands[0]) > 1:
        raise _which_group(span)
    # In “the conjugates of x ∈ H in G”, H may say no more than where x is.
    if asked.operation == "in" and "∈" in outline.of(asked.span) and _needing_a_group(asked.operands[0]):
        raise _which_group(span)
    claim = asked.operands[0] if asked.operation == "not" else asked
    if claim.operation in ("equal", "subset"):
        left, right = claim.operands
        # Otherwise the left side would lend its group to the right.
        if _says_in(outline, left) and not right.text.isdigit():
            claim.operands[1] = Node("in", right.span, [right, group])
    return Node("in", span, [asked, group])


def require_one_kind_of_one_group(outline: Outline, node: Node, found: re.Match[str]) -> None:
    """“Does G have …” asks for one of a kind, and only G decides what is normal or Sylow."""
    if re.match("(?:all|the) ", found["x"], re.IGNORECASE):
        message = "This asks whether there is one of a kind, and cannot ask about all of them."
        raise PermcalcError("not_notation", message, node.span, "For that, use ⊆, as in V4 ⊆ A4.")
    wanted = node.operands[0]
    if node.operation == "has" and _ends_in_a_group(outline, wanted) and _head(wanted).operation in _OF_SUBGROUPS:
        raise _which_group(node.span)


def _which_group(span: Span) -> PermcalcError:
    hint = "Put brackets, as in “index of (the centraliser of (123) in A4) in S4”."
    return PermcalcError("not_notation", "It is not clear which part is in which group.", span, hint)


def _head(node: Node) -> Node:
    return _head(node.operands[0]) if node.operation in ("in", "one") else node


def _says_in(outline: Outline, node: Node) -> bool:
    return " in " in outline.of(node.span).lower()


def _ends_in_a_group(outline: Outline, node: Node) -> bool:
    return node.operation == "in" and _says_in(outline, node)


def _needing_a_group(node: Node) -> int:
    """Count the parts that have no group of their own."""
    if node.operation == "in":
        return 0
    return (node.operation in _NEED_A_GROUP) + sum(map(_needing_a_group, node.operands))
