"""What a noun stands for: all the things of its kind that meet its conditions, or one of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from permcalc import limits
from permcalc.asking.meaning import conditions, descriptions
from permcalc.asking.meaning.evaluator import group, is_free, meaning, text_of, unnamed_group, value, within
from permcalc.asking.meaning.phrase import Noun, does_not_apply
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.setting import one_at_a_time
from permcalc.asking.meaning.values import Element, GroupValue, Listing, OfOrder, Subset, Value, Word
from permcalc.asking.meaning.work import UP_TO_CONJUGACY
from permcalc.asking.operations.equations import ROOTS
from permcalc.asking.operations.table import perform, wrong_kinds
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError

# Each returns the candidates, and the noun with only those conditions and adjectives that are still to be tested.
Head = Callable[[Noun, Scope], tuple[Value, Noun]]
_HEADS: dict[str, Head] = {}
_RELATIVE = (
    *(f"root{k}" for k in ROOTS),
    "coset",
    "conjugate",
    "class",
    "orbit",
)  # What follows their “of” is not the group that they lie in.


def head_for(*names: str) -> Callable[[Head], Head]:
    def add(function: Head) -> Head:
        _HEADS.update(dict.fromkeys(names, function))
        return function

    return add


@meaning("noun")
def _noun(node: Node, scope: Scope) -> Value:
    noun = Noun.of(node)
    if noun.determiner == "no":
        raise does_not_apply("no", "this", node)
    if noun.determiner == "each":
        message = "This asks about each of several things, where one thing is wanted."
        raise PermcalcError("several_permutations", message, node.span, "For all of them together, write “all”.")
    if noun.apposition and not is_free(noun.apposition, scope) and not noun.is_plural:
        return descriptions.described(noun, scope)
    if unknown := descriptions.known_by_order(noun, scope):
        return unknown
    found = listed(noun, scope)
    if isinstance(found, Subset | Listing) and found.is_plural and not noun.is_plural:
        if noun.determiner in ("the", "this") and found.count > 1 and found.operation != "sylow":
            message = f"This needs just one, but the {found} number {found.count:,}."
            raise PermcalcError("wrong_kind", message, node.span, "Say which one, or write “a” for any of them.")
        scope.work.at = node.span
        return one_of(found, scope)
    return found


@meaning("gathered")
def _gathered(node: Node, scope: Scope) -> Value:
    """“The set of elements of order 2” is one thing, and “the group of units mod 8” a group."""
    word, noun = node.children
    if noun.label == "within":
        return within(node.having(word, noun.children[0]), noun.children[1], scope)
    is_many = noun.label == "noun" and Noun.of(noun).is_plural
    if word.text not in ("set", "group", "subgroup") or word.is_plural or not is_many:
        raise wrong_kinds(word.text, [value(noun, scope)], "several things")
    found = replace(value(noun, scope), is_plural=False)
    found = replace(found, label=f"set of {found}") if isinstance(found, Subset | Listing) else found
    return found if word.text == "set" else descriptions.as_a_group(found, scope)


@meaning("one_of")
def _one_of(node: Node, scope: Scope) -> Value:
    return one_of(_to_choose_from(node, scope), scope)


def _to_choose_from(node: Node, scope: Scope) -> Subset | Listing:
    word, builder = node.children
    found = value(builder, scope)
    if word.text != "one" or not isinstance(found, Subset | Listing) or not found.items:
        raise does_not_apply(word.text, "this set", word)
    return found


def one_of(found: Subset | Listing, scope: Scope) -> Value:
    """Where a question speaks of one among several, it is worked out for each."""
    if not found.items:
        raise PermcalcError("out_of_place", f"There are no {found}.")
    work = scope.work
    are_alike = work.names_no_member and not work.conditions and not work.decisions.get(UP_TO_CONJUGACY)
    work.has_skipped_conjugates |= are_alike and found.count > 1
    options = conditions.candidates(found, scope, up_to_conjugacy=are_alike)
    at = scope.work.choose_one(
        f"one of the {found}", {f"with {conditions.written(x)}": at for at, x in enumerate(options)}
    )
    return _taken(found, options[at], scope)


def example_of(found: Subset | Listing, scope: Scope) -> Value:
    first = (
        found.values[0] if isinstance(found, Listing) else Element(found.members[0], found.names, parent=found.parent)
    )
    return replace(_taken(found, first, scope), label=f"one of the {found}", names_its_place=found.names_its_place)


def _taken(found: Subset | Listing, one: Value, scope: Scope) -> Value:
    text = conditions.written(one)
    if found.count > 1:
        scope.tell(f"Took {text}, which is one of the {found.count:,} {found}.")
    label = f"({text} in {one.parent})" if one.parent else text
    return replace(one, label=label, short="", operation="the_one", operands=[found], place=found.place)


def listed(noun: Noun, scope: Scope) -> Value:
    """Return all that a noun could stand for. Some phrases, as “the coset of H containing g” does, give one thing."""
    if "up_to_isomorphism" in noun.slots and noun.head.text in ("subgroup", "sylow"):
        return listing_of("types", scope, listed(noun.without("up_to_isomorphism"), scope))
    if where := noun.slot("in"):
        is_of_members = (
            noun.head.text in ("element", "permutation") and where.label != "GROUP" and "of" not in noun.slots
        )
        if is_of_members and isinstance(value(where, scope.free()), Subset):
            return listed(noun.without("in").with_slot("of", where), scope)
        return within(
            noun.node, where, scope, lambda _, inner: _of_the_stated(listed(noun.without("in"), inner), inner)
        )
    noun, scope = _with_its_holder(_with_its_letter(noun, scope), scope)
    if named := descriptions.named_in_words(noun, scope):
        return named
    if noun.head.text not in _HEADS:
        raise PermcalcError("wrong_kind", f"Say which {noun.head.text.replace('_', ' ')} is meant.", noun.node.span)
    found, rest = _HEADS[noun.head.text](noun, scope)
    tests = [*(Node("ADJECTIVE", text=each, span=noun.node.span) for each in rest.adjectives), *rest.conditions]
    if isinstance(found, Subset | Listing) and found.is_plural:
        return conditions.those(found, tests, noun.letter, scope, len(rest.adjectives)) if tests else found
    if noun.head.is_plural and not isinstance(found, OfOrder):
        raise PermcalcError("wrong_kind", f"This asks for a list, but {found} is one thing.", noun.node.span)
    descriptions.require_true(found, tests, scope)
    return found


def _of_the_stated(found: Value, scope: Scope) -> Value:
    """A list whose label says whose members or subgroups it has needs no “in G” after it."""
    listing = found.operands[0] if found.operation == "those" else found
    if scope.group and listing.operands and listing.operands[0] is scope.group:
        return replace(found, names_its_place=True, place=scope.group)
    return found


def _with_its_letter(noun: Noun, scope: Scope) -> Noun:
    if (named := noun.apposition) is None:
        return noun
    if is_free(named, scope):
        return replace(noun.without("apposition"), letter=named.text)
    if (
        noun.slots.keys() & {"of", "owner"}
        or not noun.is_plural
        or noun.head.text in ("element", "permutation", "group")
    ):
        raise PermcalcError("not_notation", "A word such as “of” is missing before this.", named.span)
    return noun.without("apposition").with_slot("of", named)


def _with_its_holder(noun: Noun, scope: Scope) -> tuple[Noun, Scope]:
    """What “has” the things, or what they “are in”, is their group. If they have one already, it narrows them."""
    owner, held = noun.slots.get("owner"), next((each for each in noun.conditions if each.label == "inside"), None)
    if (holder := owner or held) is None:
        return noun, scope
    if verbs := set(holder.words("VERB")) - {"contain"}:
        raise does_not_apply(verbs.pop(), noun.head.text, holder)
    where = holder.children[0]
    rest = replace(noun.without("owner"), conditions=tuple(each for each in noun.conditions if each is not holder))
    if "of" not in noun.slots and "between" not in noun.slots:
        if where.label == "within":
            return rest.with_slot("of", where.children[0]).with_slot("in", where.children[1]), scope
        if holder is held and _is_larger(where, scope):
            return rest.narrowed(held), scope
        # A Sylow subgroup that H contains may be H's own, or the larger group's.
        is_doubtful = _depends_on_its_group(noun) and scope.group and (holder is held or holder.find("VERB"))
        if not is_doubtful or scope.work.choose("own", {"as one of its own": True, "as the larger group's": False}):
            return rest.with_slot("of", where), scope
        return rest.narrowed(branch("inside", where)), scope
    if noun.head.text in _RELATIVE:
        scope = scope.beside(group(where, scope.free()))
    return rest.narrowed(branch("inside", where)), scope


def _is_larger(holder: Node, scope: Scope) -> bool:
    """A group that is larger than the stated one cannot take its place."""
    found = (
        value(holder, scope.free()) if scope.group and scope.is_stated and holder.label in ("GROUP", "NAME") else None
    )
    return isinstance(found, GroupValue) and scope.group is not None and found.is_larger_than(scope.group)


def _depends_on_its_group(noun: Noun) -> bool:
    words = {word.removeprefix("non") for word in (*noun.adjectives, *(each.text for each in noun.conditions))}
    has_index = any(each and each[0] == "index" for each in map(conditions.measures, noun.conditions))
    return noun.head.text in ("class", "sylow", "generator") or has_index or bool(words & {"normal", "maximal"})


def on_its_group(noun: Noun, scope: Scope, ask: Callable[[Value, Scope], Value]) -> Value:
    """Answer from the group of a plain noun, as of “the elements of G”, without a list."""
    if where := noun.slot("in"):
        return within(
            noun.node,
            where,
            scope,
            lambda _, inner: _of_the_stated(on_its_group(noun.without("in"), inner, ask), inner),
        )
    return ask(domain_of(_with_its_holder(noun, scope)[0], scope), scope)


def domain_of(noun: Noun, scope: Scope, *slots: str) -> Value:
    noun.require_only("of", "in", *slots)
    if (of := noun.slot("of")) is None:
        return scope.work.unknown or unnamed_group(scope)
    found = within(of, where, scope) if (where := noun.slot("in")) else value(of, scope)
    if found.is_plural and not (of.label == "brackets" and isinstance(found, Subset)):
        message = f"This takes one group or set, but the {found} are several things."
        raise PermcalcError("wrong_kind", message, of.span)
    return found


def listing_of(name: str, scope: Scope, *operands: Value) -> Value:
    found = perform(name, scope, operands)
    found.is_plural = True
    return found


def point_in(node: Node, scope: Scope) -> Word:
    """Return a point, or a set of them, as it was typed."""
    if (
        node.label == "noun"
        and (noun := Noun.of(node)).apposition
        and noun.without("apposition").is_plain("point", "set")
    ):
        node = noun.apposition
    text = text_of(node, scope)
    if node.label == "LITERAL" and text[0] == "(" and text.strip("() ").isdigit():
        text = text.strip("() ") if len(text) < 5 or scope.degree >= int(text.strip("() ")[:99]) else text
    if node.label not in ("LITERAL", "NUMBER", "NAME", "set") or (node.label == "NAME" and scope.work.defines(text)):
        raise wrong_kinds("point", [value(node, scope)], "a point")
    return Word(text, label=text)


@meaning("narrowed")
def _among_several(node: Node, scope: Scope) -> Value:
    raise one_at_a_time(node.children[0].span)


def answered(node: Node, scope: Scope) -> Value:
    """Work out a whole question. There, and nowhere else, “an element of order 6” asks for an example."""
    if node.label == "within":
        return within(node.children[0], node.children[1], scope, answered)
    if node.label == "styled" and node.words("STYLE") == ["as_cycles"]:
        return perform("as_cycles", scope, [answered(node.children[0], scope)])
    if node.label == "one_of":
        return example_of(_to_choose_from(node, scope), scope)
    noun = Noun.of(node) if node.label == "noun" else None
    if noun and noun.is_plural and noun.is_plain("generator") and noun.determiner not in ("all", "each"):
        return on_its_group(noun, scope, _generators)
    if noun and noun.is_plural and noun.head.text == "generator" and noun.determiner not in ("all", "each"):
        return require_each_alone(noun, listed(noun, scope))
    if noun and noun.head.is_plural and noun.head.text in ("unit", "element"):
        # “The units mod 9” name a group, but as a question they ask for its members.
        found = value(node, scope) if noun.determiner != "each" else listed(noun, scope)
        if isinstance(found, GroupValue):
            return listing_of("elements", Scope(scope.work), replace(found, label=found.short or found.label), Word(""))
        return found
    if noun and noun.determiner == "each":
        return listed(noun, scope)
    if (
        noun is None
        or noun.is_plural
        or noun.determiner == "no"
        or (noun.apposition and not is_free(noun.apposition, scope))
    ):
        return value(node, scope)
    if copy := _copy_in_a_large_group(noun, scope):
        return copy
    found = listed(noun, scope)
    if not (isinstance(found, Subset | Listing) and found.is_plural and found.items):
        return found
    options = {"with one of them": True, "with all of them": False}
    is_one = found.count == 1 or noun.determiner in ("a", "one", "any") or scope.work.choose("example", options)
    return example_of(found, scope) if is_one else found


def _copy_in_a_large_group(noun: Noun, scope: Scope) -> Value | None:
    """The subgroups of a large Sₙ cannot be listed, but one that is isomorphic to a given group may be built."""
    like, where = conditions.find(noun, "isomorphic"), noun.slot("of") or noun.slot("in")
    is_plain = replace(noun.without("apposition"), conditions=()).is_plain("subgroup") and len(noun.conditions) == 1
    if not (like and is_plain and noun.determiner == "a" and (where or scope.group)):
        return None
    whole = group(where, scope.free()) if where else scope.required_home()
    if not whole.group.giant_index() or whole.order <= limits.LATTICE_ELEMENTS:
        return None
    return perform("copy", scope, [whole, group(like.children[1], Scope(scope.work))])


def _generators(whole: Value, scope: Scope) -> Value:
    """Where no one member generates a group, its “generators” may be some that do so together."""
    found = listing_of("generators", scope, whole)
    options = {"each alone": True, "all together": False}
    if (isinstance(found, Subset) and found.count) or scope.work.choose("generate", options):
        return found
    return perform("generating_set", scope, [whole])


def require_each_alone(noun: Noun, found: Value) -> Value:
    """Where no one member generates a group, several that do so together may be meant."""
    generates = noun.head.text == "generator" or conditions.find(noun, "generate")
    if generates and noun.head.is_plural and isinstance(found, Subset) and not found.count:
        message = "None does so alone, so this could mean several that generate it together."
        raise PermcalcError("not_notation", message, noun.node.span, "Ask whether some given members generate it.")
    return found
