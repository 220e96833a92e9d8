"""Marks a number, a sign or a cycle type."""

from __future__ import annotations

import math
import re
from fractions import Fraction

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.asking.meaning.leaves import typed_representative
from permcalc.asking.meaning.values import Count, Element, GroupValue, Listing, Number, Subset
from permcalc.errors import PermcalcError, shorten
from permcalc.notation import parse
from permcalc.notation.elements.derived import Cosets
from permcalc.notation.elements.tuples import Tuples
from permcalc.notation.tree import inner
from permcalc.teaching.marking import arithmetic
from permcalc.teaching.marking.marks import Mark, Slips, is_not, judged, right, unfinished, wrong
from permcalc.teaching.marking.question import Question
from permcalc.teaching.marking.wording import is_in_naming_words
from permcalc.teaching.working.steps import written_cycles

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = {word: number for number, word in enumerate(f"{_WORDS} seventeen eighteen nineteen twenty".split())}
_MEASURE = re.compile(
    r"\A(?:(?:it|\w) has (?:an? )?)?(?:(?:the|its) )?"
    r"(?:order|ord|index|size|sign|sgn|parity|(?:cycle )?(?:type|structure|shape))(?:(?<=has an order) of)? (?!of)"
)
_NUMBER = re.compile(r"\+?([0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)(?:[.,]00?)?")
_INFINITY = re.compile(r"(?:countably )?(?:\+?∞|\\infty|inf|infinity|infinite(?: order)?|infinitely many)")
_SIGNS = {"even": 1, "+1": 1, "1": 1, "+": 1, "positive": 1, "odd": -1, "-1": -1, "-": -1, "negative": -1}
_SWAPS = re.compile(r"(?:(?:a )?product of )?(\w+) (?:transpositions?|swaps?|2-cycles?)")
_LENGTH = re.compile(
    r"(?:([a-z]+|[0-9]{1,3}(?= *[x* ] *[0-9]+[- ]cycle)) *[x*]? *)?"
    r"([0-9]{1,9})(?:-? ?cycles?)?(?:\^\{?([0-9]{1,3})\}?)?"
)
_SEVERAL_CYCLES = re.compile(r"\w[ ,]*\w\) ?\(")
_WRONG = {"element_order": "That is not the order.", "point_image": "That is not where the point goes."}


def _bare(text: str) -> str:
    """Return a text without the name of what it measures, as in “order 6”."""
    return _MEASURE.sub("", text[: limits.EXPONENT_DIGITS * 4].lower()).strip()


def number_in(text: str) -> int | None:
    """Read a number in digits or words, with any noun that it counts."""
    first, _, rest = _bare(text).partition(" ")
    if rest and not (is_in_naming_words(rest) and re.fullmatch(r"[a-z -]+|[0-9]-cycles", rest)):
        return None
    found = _NUMBER.fullmatch(first)
    return int(found[1].replace(",", "")) if found else _NUMBERS.get(first)


def is_infinity(text: str) -> bool:
    return bool(_INFINITY.fullmatch(_bare(text)))


def mark_number(question: Question, side: str, value: Number) -> Mark:
    if is_infinity(side):
        return judged("infinite", value.number is INFINITE)
    plain = number_in(side)
    number: int | Fraction = _worked_out(question, side) if plain is None else plain
    if number == value.number:
        return right(str(number)) if plain is not None else unfinished(side, "Give the number itself.")
    if plain is None and side.startswith((f"{value.number}(", f"{value.number} - ", f"{value.number}!")):
        raise PermcalcError("not_notation", f"“{shorten(side)}” could be a sum to work out, or a number and a remark.")
    slips = _slips(number.numerator, value) if number.denominator == 1 and value.number is not INFINITE else {}
    return wrong(side if plain is None else str(plain), _WRONG.get(value.operation, "That is not the answer."), slips)


def _worked_out(question: Question, side: str) -> Fraction:
    if side.startswith("(") and is_its_subject(question, side):
        assert isinstance(question.value, Number)
        return Fraction(question.value.number)  # The question was copied back, with all the work still to do.
    try:
        return arithmetic.worked_out(_bare(side) if _MEASURE.match(side) else side, question)
    except PermcalcError:
        if is_in_naming_words(side) and isinstance(found := question.read(side, question.group), Number):
            return Fraction(found.number)
        raise


def is_its_subject(question: Question, side: str) -> bool:
    """Say whether a side is the very member whose order, sign or cycle type is asked for."""
    of = question.value.operands[0] if question.value.operands else None
    try:
        return isinstance(of, Element) and getattr(question.read(side, of.parent), "member", None) == of.member
    except PermcalcError:
        return False


def _slips(number: int, value: Number) -> Slips:
    of = value.operands[0] if value.operands else None
    if isinstance(value, Count):
        return {"not_divided": number == value.table.total}
    if value.operation == "element_order" and isinstance(of, Element):
        return _slips_in_an_order(number, of)
    if value.operation == "order_of_set" and isinstance(of, Subset) and of.coset:
        return {"element_order": number == of.coset[0].order()}
    if value.operation == "index" and isinstance(of, GroupValue):
        return {"order_for_index": number in (of.order, of.order * value.number)}
    if isinstance(of, Listing) and of.operation == "cosets" and isinstance(subgroup := of.operands[0], GroupValue):
        return {"order_for_index": number == subgroup.order}
    if isinstance(of, GroupValue) and of.below:
        return {"order_for_index": number == of.below.order}
    return {"missing_identity": isinstance(of, GroupValue) and bool(of.parent) and number == value.number - 1}


def _slips_in_an_order(number: int, g: Element) -> Slips:
    names = g.names
    if isinstance(names, Cosets):
        return {"element_order": number == typed_representative(g, names).order()}
    if isinstance(names, Tuples):
        orders = (names.whole.part(g.member, at).order() for at in range(len(names.factors)))
        return {"multiplied_orders": number == math.prod(orders)}
    if not names.writes_cycles:
        return {}
    lengths, written = g.member.cycle_type(), _lengths_as_written(g)
    return {
        "added_lengths": number == sum(lengths),
        "multiplied_lengths": number == math.prod(lengths),
        "not_disjoint": number in (math.lcm(*written), math.prod(written), sum(written)),
    }


def _lengths_as_written(g: Element) -> list[int]:
    cycles = (g.read and written_cycles(inner(g.read[0].tree))) or []
    return sorted((len(cycle) for cycle in cycles if cycle[1:]), reverse=True) or g.member.cycle_type()


def mark_sign(question: Question, side: str, g: Element) -> Mark:
    sign, is_finished = _sign_in(question, side, g)
    if sign != g.member.sign():
        by_length = -1 if sum(g.member.cycle_type()) % 2 else 1
        return wrong(str(sign), "That is not its sign.", {"even_length": sign == by_length})
    return right(str(sign)) if is_finished else unfinished(side, "Say even or odd.")


def _sign_in(question: Question, side: str, g: Element) -> tuple[int, bool]:
    """Read even, odd, +1 or −1, or two of them that agree. Also say whether that was worked out."""
    words = re.sub(r"\A(?:an? )| permutation\Z", "", re.sub(r"([+-]) +1", r"\g<1>1", _bare(side)))
    said = [word.removesuffix(".0") for word in re.findall(r"[^\s,()/]+", words)]
    signs = set(map(_SIGNS.get, said))
    if len(signs) == 1 and sum(not each.isalpha() for each in said) < 2 and (sign := signs.pop()):
        return sign, True
    if power := re.fullmatch(r"\(-1\) ?\^ ?\{?([0-9]{1,9})\}?", words):
        return -1 if int(power[1]) % 2 else 1, True
    if (swaps := _SWAPS.fullmatch(words)) and (count := number_in(swaps[1])) is not None:
        return -1 if count % 2 else 1, False
    if side.startswith("(") and is_its_subject(question, side):
        return g.member.sign(), False
    if re.search(r"[*^×x]|\)\(|sgn|sign", words) and (found := _worked_out(question, side)) in (1, -1):
        return int(found), False
    raise is_not(side, "a sign", "even, odd, +1 or -1")


def mark_cycle_type(side: str, g: Element) -> Mark:
    ours = g.member.cycle_type()
    is_a_permutation = bool(_SEVERAL_CYCLES.search(side[:500])) or side == g.label
    lengths = parse(side).value(g.names.compose).cycle_type() if is_a_permutation else cycle_type_in(side, sum(ours))
    read = ", ".join(map(str, lengths or [1]))
    if lengths != ours:
        return wrong(read, "That is not its cycle type.", {"not_disjoint": lengths == _lengths_as_written(g)})
    return unfinished(side, "Give the lengths of the cycles.") if is_a_permutation else right(read)


def cycle_type_in(text: str, points: int) -> list[int]:
    """Return the lengths, longest first, without 1s. One number past 9 and `points` is lengths run together.

    >>> cycle_type_in("(2^2, 1)", 4), cycle_type_in("two 3-cycles and a 2-cycle", 8), cycle_type_in("32", 5)
    ([2, 2], [3, 3, 2], [3, 2])
    """
    words = re.sub(r"\b(?:an?|and|the)\b", " ", re.sub("transpositions?", "2", _bare(text))).strip()
    if words in ("none", "identity", "i", "e", "id", "()", "[]"):
        return []
    found = _LENGTH.findall(words)
    is_whole = not _LENGTH.sub("", words).strip(" ,+-*.()[]{}") and len(text) <= limits.EXPONENT_DIGITS
    if not (found and is_whole) or any(word.isalpha() and word not in _NUMBERS for word, _, _ in found):
        raise is_not(text, "a cycle type", "3, 2")
    lengths = []
    for word, digits, power in found:
        parts = list(map(int, digits)) if int(digits) > max(points, 9) and len(found) == 1 else [int(digits)]
        lengths += parts * int(_NUMBERS.get(word, word or 1)) * int(power or 1)
    if 0 in lengths:
        raise is_not(text, "a list of the cycles' lengths", "3, 2")
    return sorted((length for length in lengths if length != 1), reverse=True)
