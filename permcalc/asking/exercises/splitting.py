"""Takes apart a question that asks several things: “the order and sign of a”, or “the centre of each of G and H”."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from permcalc import limits
from permcalc.asking.meaning.attachment import settled
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError

_WORDED = ("noun", "function", "count", "joining", "styled", "colourings", "gathered", "classify")
# Of two things together, these mean something else than of each.
_OF_A_SET = ("centralizer", "normalizer", "normal_closure", "stabilizer", "fixed_points")
_OWNING = ("of", "owner", "in")
_AT_THE_END = ("count", "how_many_of", "classify", "exists")


def split(question: Node) -> list[Node]:
    """Return the single questions, in the order in which they were asked."""
    found: list[Node] = []
    for each in _split(question):
        found.append(each)
        if len(found) > limits.EXERCISE_QUESTIONS:
            raise too_many_questions()
    return [question] if found == [question] else list(map(settled, found))


def too_many_questions() -> PermcalcError:
    message = f"This text asks more questions than the limit of {limits.EXERCISE_QUESTIONS}."
    return PermcalcError("limit_exceeded", message, hint="Paste it in pieces.")


def _split(node: Node) -> Iterator[Node]:
    if node.label in ("several", "each"):
        for each in shared(node.children):
            yield from _split(each)
    elif node.label == "within":
        phrase, where = node.children
        for place in _split(where) if where.label in ("several", "each") else [where]:
            pieces = list(_split(phrase))
            yield from (each if pieces[1:] and _has_a_group(each) else branch("within", each, place) for each in pieces)
    elif node.label == "narrowed" and len(node.children) == 2 and node.children[0].label in ("several", "each"):
        yield from (branch("holds", each, node.children[1]) for each in _split(node.children[0]))
    elif "left_and_right" in node.words("ADJECTIVE"):
        for side in ("left", "right"):
            yield from _split(
                node.having(*(replace(x, text=side) if x.text == "left_and_right" else x for x in node.children))
            )
    elif (at := _place_of_the_many(node)) is None:
        yield node
    else:
        pieces = list(_split(node.children[at]))
        if pieces[1:] and node.label == "function":
            # “The orders of a and b” asks for one order of each.
            node = node.having(*(replace(x, is_plural=False) if x.label == "FUNCTION" else x for x in node.children))
        for each in pieces:
            yield from _placed(node, at, each, is_one_of_several=len(pieces) > 1)


def _placed(node: Node, at: int, piece: Node, is_one_of_several: bool) -> Iterator[Node]:
    found = node.having(*node.children[:at], piece, *node.children[at + 1 :])
    yield from _split(found) if is_one_of_several else [found]


def _place_of_the_many(node: Node) -> int | None:
    """Return which child may stand for several things, of each of which the question is asked."""
    last = len(node.children) - 1
    if node.label in (*_AT_THE_END, *_OWNING) or (node.label == "measure" and node.children[0].text != "cycle_type"):
        return last
    if node.label == "styled":
        return 0
    if node.label == "function" and (operand := operand_of(node)):
        word = node.find("FUNCTION")
        is_together = operand.label == "several" and word and word.text in _OF_A_SET and not word.is_plural
        return None if is_together else node.children.index(operand)
    if node.label == "noun":
        slots = (at for at, x in enumerate(node.children) if x.label in (*_OWNING, "measure") and _is_many(x))
        return next(slots, None)
    if node.label == "holds":
        subject = node.children[0]
        while subject.label == "within":
            subject = subject.children[0]
        is_of_each = subject.label == "each" or (subject.label == "several" and _is_said_of_each(node.children[1]))
        return 0 if is_of_each else None
    return None


def _is_many(node: Node) -> bool:
    return len(list(_split(node))) > 1


def _is_said_of_each(predicate: Node) -> bool:
    while predicate.label in ("not", "within"):
        predicate = predicate.children[0]
    if predicate.label == "ADJECTIVE":
        return predicate.text not in ("distinct", "nonisomorphic", "inequivalent")
    return predicate.label in ("either", "measure", "have", "truth")


def _has_a_group(node: Node) -> bool:
    return any(each.label in ("within", "in") for each in node.walk())


def operand_of(node: Node) -> Node | None:
    """Return what a function is taken of, or whose things a noun stands for."""
    if node.label == "function":
        at = next(at for at, each in enumerate(node.children) if each.label == "FUNCTION")
        return node.children[at + 1] if node.children[at + 1 :] else None
    if node.label == "noun":
        return next((slot.children[0] for name in _OWNING if (slot := node.find(name))), None)
    if node.label in ("count", "how_many_of", "within", "exists"):
        inner = node.children[0 if node.label == "within" else -1]
        return inner if node.label == "how_many_of" else operand_of(inner)
    return None


def with_operand(node: Node, operand: Node) -> Node | None:
    """Complete a function or a noun that does not say of what it is. Return None if none does so."""
    if node.label in ("count", "exists", "within", "styled") or (node.label == "function" and operand_of(node)):
        at = 0 if node.label in ("within", "styled") else len(node.children) - 1
        inner = with_operand(node.children[at], operand)
        return inner and node.having(*node.children[:at], inner, *node.children[at + 1 :])
    if node.label == "function":
        return node.having(*node.children, operand)
    if node.label != "noun" or node.find("of", "owner", "between", "apposition", "modulo", "degree", "POINTER"):
        return None
    if node.words("NOUN") == ["group"] or any(
        x.text == "generated_by" for each in node.children for x in each.children
    ):
        return None
    is_relative = bool({"coset", "conjugate", "class", "orbit"} & set(node.words("NOUN")))
    return None if node.find("in") and not is_relative else node.having(*node.children, branch("of", operand))


def shared(phrases: Sequence[Node]) -> list[Node]:
    """In “the order and the sign of a”, the first takes its operand from the second."""
    operands = list(map(_operand_in_its_group, phrases))
    found = []
    for at, each in enumerate(phrases):
        operand = next(filter(None, operands[at + 1 :]), None)
        is_owned = any(x.text in ("its", "their") for x in each.walk() if x.label == "DETERMINER")
        found.append((operand and not is_owned and with_operand(each, operand)) or each)
    return found


def _operand_in_its_group(phrase: Node) -> Node | None:
    operand = operand_of(phrase)
    while phrase.label in ("count", "exists"):
        phrase = phrase.children[-1]
    where = phrase.children[1] if phrase.label == "within" else None
    if phrase.label == "noun" and phrase.find("of") and (slot := phrase.find("in")):
        where = slot.children[0]
    return branch("within", operand, where) if operand and where else operand


def is_lopsided(node: Node) -> bool:
    """“The order of a and b” hardly asks for b itself, and “the order of a and its inverse” hardly for two orders."""
    if node.label == "several":
        inner = [each.children[0] if each.label == "within" else each for each in node.children]
        # A call, or a noun that only names a thing, could stand on either side.
        decided = [
            each for each in inner if each.label not in ("size", "index", "call") and not each.find("apposition")
        ]
        is_half_counted = any(
            x.label == "count" and y.label == "noun" and not y.find("DETERMINER") for x, y in pairwise(inner)
        )
        is_a_second_place = any(x.label == "within" and y.label == "GROUP" for x, y in pairwise(node.children))
        is_mixed = len({each.label in _WORDED for each in decided}) > 1
        return is_mixed or is_half_counted or is_a_second_place or any(map(is_lopsided, node.children))
    if node.label == "function" and (operand := operand_of(node)) and not operand.children:
        return any(each.is_plural and each.text in ("order", "inverse") for each in node.children)
    at = 0 if node.label in ("within", "each") else _place_of_the_many(node)
    return at is not None and is_lopsided(node.children[at])
