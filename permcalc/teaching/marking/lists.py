"""Marks a list, a series or a map, and one example out of a list."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from types import UnionType

from permcalc import limits
from permcalc.algebra.permutation import IDENTITY, Permutation
from permcalc.asking.meaning import maps
from permcalc.asking.meaning.leaves import named
from permcalc.asking.meaning.scope import Scope, are_alike
from permcalc.asking.meaning.values import (
    Condition,
    Element,
    GroupName,
    GroupValue,
    Listing,
    MapValue,
    Number,
    Subset,
    Value,
    Word,
    home_of,
)
from permcalc.asking.meaning.work import Work
from permcalc.asking.operations.orders import picker
from permcalc.asking.operations.tallies import written_type
from permcalc.asking.outcomes import read_within
from permcalc.asking.reading.tree import Node
from permcalc.errors import PermcalcError, shorten
from permcalc.notation.groups.maps import read_map
from permcalc.notation.groups.pieces import is_enclosed
from permcalc.teaching.marking import members, numbers
from permcalc.teaching.marking.marks import Mark, Mistake, is_not, judged, right, unfinished, wrong
from permcalc.teaching.marking.question import Question
from permcalc.teaching.marking.wording import is_label, parts, sides_of

ROWS_OF_ORDERS = ("each_order", "orders_of_members")
_TERMS = r",? and |[,;\n+]|(?<=[0-9]) (?=[0-9])"
_ORDER_OF = re.compile(r"\|(.+)\||(?:o|ord|order)\((.+)\)|(?:the )?order of (.+)|(.+)")
_BEFORE_AN_ORDER = r"[=:→]|\bhas order\b|\bis\b"
_SHOWS_SETS, _BETWEEN_BARE_SETS = re.compile("[{<]|[A-HJ-Z]"), r"[;\n|]| / "
_DOWNWARDS, _UPWARDS = r"[⊳≥⊇→]| > ", r"[⊲≤⊆]| < "


def mark_list(question: Question, side: str, value: Listing) -> Mark:
    if value.operation == "derived_series":
        return _mark_series(question, side, value)
    if value.operation == "class_equation":
        return _mark_class_equation(side, value)
    items = _items(side, value)
    of = value.operands[0] if value.operation == "invariants" else None
    # Some books give a 0 for each factor Z.
    if isinstance(of, GroupValue) and items.count("0") == of.group.invariant_factors().count(0):
        items = [each for each in items if each != "0"]
    if value.operation in ROWS_OF_ORDERS and all(each.isdigit() for each in items):
        return _mark_bare_orders(side, items, value)
    if len(items) > len(value.values) + limits.LISTING_ITEMS or (items and not value.values):
        return wrong(side, "One of those does not belong.")
    given = [each for item in items for each in _read_item(question, value, item)]
    missing, extra = _compared(question, value.values, given)
    if not (missing or extra):
        return right(side)
    are_sets = any(isinstance(each, Subset) for each in value.values[:1])
    if are_sets and not (_SHOWS_SETS.search(side) or parts(side, _BETWEEN_BARE_SETS)[1:]):
        raise PermcalcError("ambiguous", "It is unclear where each set ends.", hint="Put each in braces.")
    is_additive = value.parent and value.parent.names.is_additive
    if is_additive and {"1", "{1}"} & set(items) and any(isinstance(x, GroupValue) and x.order == 1 for x in missing):
        raise PermcalcError(
            "ambiguous", "This group adds, so 1 may or may not mean its trivial subgroup.", hint="Write {0}."
        )
    slips: dict[Mistake, bool] = {}
    if value.operation == "cosets" and extra and not (value.parent and value.parent.group.is_abelian()):
        cosets = (each for each in value.values if isinstance(each, Subset))
        others = [Subset(list(members.other_side(each)), each.names, each.count) for each in cosets]
        slips["other_side"] = _compared(question, others, given) == ([], 0)
    slips["missing_identity"] = not extra and len(missing) == 1 and _comes_from_the_identity(missing[0])
    message = "One of those does not belong, or is listed twice." if extra else "Those are right, but there are more."
    return wrong(side, message, slips)


def _compared(question: Question, ours: Sequence[Value], given: Sequence[Value | None]) -> tuple[list[Value], int]:
    """Return the items that an answer lacks, and how many of its own are wrong or repeated."""
    missing, extra = list(ours), 0
    for item in given:
        question.asked.scope.work.spend(len(missing) // 2)
        if (found := next((each for each in missing if item and _are_same(question, each, item)), None)) is None:
            extra += 1
        else:
            missing.remove(found)
    return missing, extra


def _items(side: str, value: Listing) -> list[str]:
    if members.NOTHING.fullmatch(side):
        return []
    are_numbers = any(isinstance(each, Number) for each in value.values)
    are_sets = any(
        isinstance(each, Subset | Listing) or (isinstance(each, GroupValue) and not each.is_abstract)
        for each in value.values
    )
    is_braced = any(is_enclosed(side, (0, len(side)), each) for each in ["{}", *["()", "[]"] * are_numbers])
    if is_braced and not (are_sets and not _SHOWS_SETS.search(side, 1)):
        side = side[1:-1]
    if are_sets and not _SHOWS_SETS.search(side) and (parts(side, _BETWEEN_BARE_SETS)[1:] or value.count == 1):
        return parts(side, _BETWEEN_BARE_SETS)  # The commas are those between one set's members.
    return parts(side, _TERMS if are_numbers else members.BETWEEN)


def _read_item(question: Question, value: Listing, item: str) -> list[Value | None]:
    """An item may be an equation, as 1 + H = {1, 5} is. One whose sides differ is None."""
    sample = value.values[0]
    if value.operation in ROWS_OF_ORDERS:
        return list(_rows_of_orders(question, value, item))
    if isinstance(sample, MapValue):
        return [map_in(question, item, sample)]
    *before, last = sides_of(item) or [item]
    if isinstance(sample, GroupValue) and not sample.is_abstract and len(structure := parts(item, "≅")) == 2:
        *before, last = sides_of(structure[0])
    found = read_like(question, value, sample, last)
    known = {
        *question.asked.scope.work.values,
        *question.usual_names,
        *(question.group.names if question.group else ()),
    }
    others = (read_like(question, value, sample, each) for each in before if not is_label(each, known))
    return [found if all(_are_same(question, found, each) for each in others) else None]


def _rows_of_orders(question: Question, value: Listing, item: str) -> list[Word]:
    *heads, order = parts(item, _BEFORE_AN_ORDER) or [""]
    if not heads or not order.isdigit():
        raise PermcalcError("not_notation", f"“{shorten(item)}” gives no order.", hint="Write each as |5| = 6.")
    texts = (next(filter(None, found.groups())) for each in heads if (found := _ORDER_OF.fullmatch(each)))
    return [Word(f"|{members.element_in(question, each, value.parent).text}| = {order}") for each in texts]


def _mark_bare_orders(side: str, items: list[str], value: Listing) -> Mark:
    ours = [row.rpartition("= ")[2] for row in value.items]
    if items != ours and (Counter(items) == Counter(ours) or sorted(items) == sorted(set(ours))):
        message = "These orders do not say which element has which."
        raise PermcalcError("ambiguous", message, hint="Write each as |5| = 6.")
    return judged(side, items == ours)


def _mark_class_equation(side: str, value: Listing) -> Mark:
    """The centre may stand as one term, and like terms as a product."""
    ours, terms = Counter(map(int, value.items)), Counter[int]()
    for term in parts(side.strip("()") if is_enclosed(side, (0, len(side)), "()") else side, _TERMS):
        if not (found := re.fullmatch(r"(?:([0-9]{1,4}) ?[*×x(] ?)?([0-9]{1,99})\)?", term)):
            raise is_not(term, "the size of a class", "1 + 2 + 3")
        times, size = int(found[1] or 1), int(found[2])
        times, size = (size, times) if found[1] and ours[size] < times and ours[times] >= size else (times, size)
        terms[size] += times
    if terms == Counter([sum(ours.elements())]) and ours[1] < terms.total() * sum(ours.elements()):
        return unfinished(side, "Give the sizes of the classes.", "That is the group's order.")
    with_centre = ours - Counter({1: ours[1]}) + Counter([ours[1]])
    return judged(side, terms in (ours, with_centre), "Those are not the sizes of its classes.")


def _mark_series(question: Question, side: str, value: Listing) -> Mark:
    """A series goes downwards, unless its signs say otherwise."""
    items = [item for each in re.split(f"{_DOWNWARDS}|{_UPWARDS}", side) for item in _items(each.strip(), value)]
    given = [each for item in items for each in _read_item(question, value, item)]
    while items[-2:-1] == items[-1:] != []:  # A series may be shown to stop by its last term again.
        del items[-1], given[-1]
    if re.search(_UPWARDS, side):
        given.reverse()

    def is_ours(groups: list[Value | None]) -> bool:
        pairs = zip(value.values, groups, strict=False)
        return len(groups) == value.count and all(x and _are_same(question, ours, x) for ours, x in pairs)

    # Some books leave out the group itself.
    if not is_ours(given) and (is_ours(given[::-1]) or is_ours([value.values[0], *given])):
        message = "This is the series backwards, or without its first term."
        raise PermcalcError("ambiguous", message, hint="Start with the group itself, and go down.")
    return judged(side, is_ours(given), "Those are not its terms, in order.")


def read_like(question: Question, whole: Value, sample: Value, text: str) -> Value:
    """Read an item as one of the kind that a list holds."""
    if isinstance(sample, Number):
        if (number := numbers.number_in(text)) is None:
            raise is_not(text, "a whole number", "6")
        return Number(number)
    if isinstance(sample, Listing):
        points = list(dict.fromkeys(parts(text.strip("{} "), _TERMS)))
        return Listing([read_like(question, sample, sample.values[0], each) for each in points], len(points), True)
    if isinstance(sample, MapValue):
        return map_in(question, text, sample)
    if isinstance(sample, GroupName) and isinstance(whole, Listing) and text in whole.items:
        return GroupName(text)
    if isinstance(sample, GroupName) or (isinstance(sample, GroupValue) and sample.is_abstract):
        return _of_kind(members.group_in(question, text), GroupValue, "a group")
    if isinstance(sample, Subset | GroupValue):
        given = members.members_in(question, text, home_of(whole) or members.home_for_members(sample))
        if isinstance(given, GroupValue) and given.is_abstract and not are_alike(given.names, sample.names):
            message = f"“{shorten(text)}” names a structure, and does not say which members are meant."
            raise PermcalcError("wrong_kind", message, hint="Give its members, or generators.")
        return _of_kind(given, Subset | GroupValue, "a set of members")
    if isinstance(sample, Element):
        return _of_kind(members.element_in(question, text, home_of(whole)), Element, "an element")
    if whole.operation == "cycle_types":
        return Word(written_type(tuple(numbers.cycle_type_in(text, 0))))
    if not re.fullmatch(r"\w+", text):
        raise is_not(text, "a point", "3")
    return Word(text)


def _of_kind(given: Value, kind: type | UnionType, wanted: str) -> Value:
    if not isinstance(given, kind):
        raise members.wrong_kind(given, wanted)
    return given


def map_in(question: Question, text: str, sample: MapValue) -> MapValue:
    """Read the images of generators, or a formula."""
    source, target = sample.source, sample.target
    if is_enclosed(text, (0, len(text)), "[]") or is_enclosed(text, (0, len(text)), "{}"):
        text = text[1:-1] if "→" in text or "=" in text else text
    if re.fullmatch(r"(?:the )?(?:trivial|zero)(?: (?:map|homomorphism))?", text, re.IGNORECASE):
        return MapValue(source, target, [(x, IDENTITY) for x, _ in sample.pairs])
    if "→" not in text and "=" not in text:
        pairs, _ = read_map(text, source.names, [x for x, _ in sample.pairs], target.names)
        return MapValue(source, target, [(x, y) for (x, _), (y, _) in pairs])

    def by_rules(rules: Sequence[Node], work: Work) -> Value:
        first = rules[0].children[0]
        name = first.children[0].text if rules[0].label == "image" and first.children else "f"
        return maps.map_by(name, list(rules), source, target, Scope(work))

    found = read_within(question.asked.scope.work, text, "arrows", by_rules)
    assert isinstance(found, MapValue)
    return found


def _are_same(question: Question, ours: Value, given: Value) -> bool:
    if isinstance(ours, GroupName) and isinstance(given, GroupValue):
        return members.are_isomorphic(named(question.asked.scope, ours.word), given)
    if isinstance(ours, GroupValue) and isinstance(given, GroupValue) and ours.is_abstract and not ours.parent:
        return members.are_isomorphic(ours, given)
    if isinstance(ours, Subset | GroupValue):
        return isinstance(given, Subset | GroupValue) and members.have_same_members(given, ours)
    if isinstance(ours, MapValue) and isinstance(given, MapValue):
        source = ours.source.group
        if source.subgroup(x for x, _ in given.pairs if x in source).order() < source.order():
            message = f"“{shorten(given.text)}” does not give the images of generators."
            raise PermcalcError("bad_arrow", message, hint="Put each map in brackets, as in [r -> 0, s -> 1].")
        return not given.failure and all(x in source and ours.homomorphism(x) == y for x, y in given.pairs)
    if isinstance(ours, Listing) and isinstance(given, Listing):
        return set(ours.items) == set(given.items)
    return ours.text == given.text


def mark_one_thing(question: Question, side: str, value: Value) -> Mark:
    return judged(side, _are_same(question, value, read_like(question, value, value, side)))


def mark_example(question: Question, side: str, among: Value) -> Mark:
    """Any one of a set or list will do."""
    if isinstance(among, Subset):
        given = _of_kind(members.element_in(question, side, home_of(among)), Element, "an element")
        assert isinstance(given, Element)
        return judged(given.text, are_alike(given.names, among.names) and _holds(among, given.member))
    assert isinstance(among, Listing)
    first, given = among.values[0], read_like(question, among, among.values[0], side)
    if any(_are_same(question, each, given) for each in among.values):
        return right(side)
    if among.operation == "sylow" and isinstance(first, GroupValue) and isinstance(given, GroupValue) and first.parent:
        return judged(side, given.order == first.order and given.group <= first.parent.group)
    if len(among.values) < among.count:
        raise PermcalcError("limit_exceeded", "These are too many to look through for this one.")
    return wrong(side)


def _holds(found: Subset, g: Permutation) -> bool:
    """A large group's elements of one order are not listed, so put the test that picks them out."""
    if found.operation == "generators" and found.parent and len(found.members) < found.count:
        return g in found.parent.group and g.order() == found.parent.order
    if len(found.members) == found.count or found.operation != "elements" or found.parent is None:
        return found.holds(g)
    parity, conditions = found.operands[1], [each for each in found.operands if isinstance(each, Condition)]
    return isinstance(parity, Word) and g in found.parent.group and picker(found.parent, parity, conditions)(g)


def _comes_from_the_identity(item: Value) -> bool:
    """Say whether an item is the trivial subgroup or map, or the set that holds the identity."""
    if isinstance(item, MapValue):
        return all(y == IDENTITY for _, y in item.pairs)
    if isinstance(item, GroupValue):
        return item.order == 1
    return isinstance(item, Subset) and IDENTITY in item.members
