"""Claims. A predicate is worked out in one way, whether it is asked, assumed, or narrows a list."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from permcalc.asking.meaning import conditions, descriptions, leaves, nouns
from permcalc.asking.meaning.attachment import symmetric_on
from permcalc.asking.meaning.evaluator import (
    as_number,
    group,
    is_free,
    is_member_text,
    meaning,
    names_its_group,
    numeral,
    place,
    side_by_side,
    text_of,
    value,
    within,
)
from permcalc.asking.meaning.functions import function_of
from permcalc.asking.meaning.inclusion import is_stranger
from permcalc.asking.meaning.phrase import Noun, does_not_apply
from permcalc.asking.meaning.scope import Scope, are_alike, is_on_points
from permcalc.asking.meaning.setting import one_at_a_time
from permcalc.asking.meaning.values import Element, GroupValue, Listing, MapValue, Number, Subset, Truth, Value, Word
from permcalc.asking.operations.table import perform, wrong_kinds
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError

Predicate = Callable[[Node, Node, Scope], Value]  # It is given the subject, and itself.
_PREDICATES: dict[str, Predicate] = {}
_SIGNS = {"=": "equal", "≅": "isomorphic", "∈": "member", "⊲": "normal", "≤": "subgroup", "<": "below", "⊆": "subset"}
_NEGATED = {"≠": "=", "≇": "≅", "∉": "∈"}
_MIRRORED = {"≥": "≤", ">": "<", "⊇": "⊆", "⊳": "⊲"}
_OF_A_MAP = ("injective", "onto", "bijective", "well_defined")
_ANY = {"with “any” as “every”": False, "with “any” as “some”": True}
_IN_A_GROUP = ("normal", "maximal", "proper")


def _predicate(*labels: str) -> Callable[[Predicate], Predicate]:
    def add(function: Predicate) -> Predicate:
        _PREDICATES.update(dict.fromkeys(labels, function))
        return function

    return add


def said_of(subject: Node, predicate: Node, scope: Scope) -> Value:
    return _PREDICATES[predicate.label](subject, predicate, scope)


def _not(claim: Value, scope: Scope) -> Value:
    return perform("not", scope, [claim])


def _all(claims: Sequence[Value], scope: Scope) -> Value:
    return claims[0] if len(claims) == 1 else perform("all_of", scope, claims)


@meaning("holds")
def _holds(node: Node, scope: Scope) -> Value:
    subject, predicate = node.children
    if subject.label == "within" and subject.children[0].label == "several":
        return within(node.having(subject.children[0], predicate), subject.children[1], scope)
    noun = Noun.of(subject) if subject.label == "noun" else None
    is_many = subject.label == "several" or bool(noun and noun.head.is_plural and noun.determiner in ("", "the", "all"))
    if is_many and (claim := _generate_together(subject, predicate, scope)):
        return claim
    if noun and subject.words("DETERMINER") == ["some"]:
        return _some(noun.narrowed(predicate), scope)
    if noun and (noun.is_plural or noun.determiner in ("no", "any")) and not descriptions.named_in_words(noun, scope):
        return _of_every(noun, predicate, scope)
    return said_of(subject, predicate, scope)


def _generate_together(subject: Node, predicate: Node, scope: Scope) -> Value | None:
    """Several things “are generators” together. Only in a cyclic group could each be one alone."""
    said = predicate.children[0] if predicate.label == "being" else predicate
    if said.label == "noun" and Noun.of(said).is_plain("generator"):
        where = Noun.of(said).slot("of") or Noun.of(said).slot("in")
    elif said.label == "relation" and said.children[0].text == "generate" and subject.label != "several":
        where = said.children[1] if said.children[1:] else None
    else:
        return None
    whole = place(where, scope) if where else scope.required_home()
    if whole.group.is_cyclic() and scope.work.choose("generate", {"each alone": True, "all together": False}):
        return None
    return _generates(subject, whole, scope)


def _of_every(noun: Noun, predicate: Node, scope: Scope) -> Value:
    whole = nouns.listed(noun, scope)
    fitting = _fitting(noun, whole, predicate, scope)
    if noun.determiner == "no" or (noun.determiner == "any" and scope.work.choose("any", _ANY)):
        found = perform("exists", scope, [fitting])
        return _not(found, scope) if noun.determiner == "no" else found
    return perform("every", scope, [whole, fitting])


def _fitting(noun: Noun, whole: Value, predicate: Node, scope: Scope) -> Value:
    other = predicate.children[0] if predicate.label == "being" else None
    if other is None or not isinstance(whole, Subset | Listing):
        return nouns.listed(noun.narrowed(predicate), scope)
    if other.label == "builder":
        return nouns.listed(noun.narrowed(branch("relation", Node("VERB", text="member"), other)), scope)
    if other.label == "noun" and (second := Noun.of(other)).is_plural and second.head.text == noun.head.text:
        # All the things of one list are among those of another, of the same group.
        found = nouns.listed(second, scope)
        if found.parent is whole.parent and not (noun.conditions or noun.adjectives):
            return found
    return nouns.listed(noun.narrowed(predicate), scope)


@meaning("exists")
def _exists(node: Node, scope: Scope) -> Value:
    found = node.children[0]
    if found.label == "within":
        return within(node.having(found.children[0]), found.children[1], scope)
    if found.label != "noun":
        return perform("exists", scope, [value(found, scope)])
    return _some(Noun.of(found), scope)


def _some(noun: Noun, scope: Scope) -> Value:
    if noun.determiner in ("all", "each", "the", "this"):
        raise PermcalcError("not_notation", "This could ask for all of them, or for some.", noun.node.span)
    found = nouns.listed(noun, scope)
    if not found.is_plural:
        raise wrong_kinds("exists", [found], "a kind of thing, as in “is there an element of order 6 in A5”")
    claim = perform("exists", scope, [found])
    return _not(claim, scope) if noun.determiner == "no" else claim


@meaning("not")
def _negated(node: Node, scope: Scope) -> Value:
    return _not(value(node.children[0], scope), scope)


@meaning("both")
def _both(node: Node, scope: Scope) -> Value:
    return _all([value(each, scope) for each in node.children], scope)


@meaning("related")
def _related(node: Node, scope: Scope) -> Value:
    subject, word, other = node.children
    if word.text == "generated_by":
        raise does_not_apply("generated by", "a claim without “is”", word)
    return _holds(branch("holds", subject, branch("relation", word, other)), scope)


@meaning("under")
def _under(node: Node, scope: Scope) -> Value:
    phrase, operation = node.children
    how, modulus = operation.children[0].text, "".join(operation.words("NUMBER"))[:99]
    if not modulus or any(each.label == "GROUP" for each in phrase.walk()):
        return perform("under", scope, [value(phrase, scope), Word(modulus), Word(how)])
    if how == "composition":
        raise PermcalcError("not_notation", "Composition has no modulus.", operation.span)
    if phrase.label == "noun" and (noun := Noun.of(phrase)).is_plural and noun.slots.keys() == {"modulo"}:
        return perform("under", scope, [value(phrase, scope), Word(modulus), Word(how)])
    if how == "multiplication" and (claim := _is_a_group_mod(phrase, modulus, scope)):
        return claim
    return within(phrase, Node("GROUP", text=f"Z{modulus}" if how == "addition" else f"U({modulus})"), scope)


def _is_a_group_mod(claim: Node, modulus: str, scope: Scope) -> Value | None:
    """Residues that are no units may still form a group, whose identity is not 1."""
    if claim.label != "holds":
        return None
    subject, said = claim.children
    being = said.children[0] if said.label == "not" else said
    if subject.label == "noun" and (noun := Noun.of(subject)).without("apposition").is_plain("set"):
        subject = noun.apposition or subject
    kind = being.children[0] if being.label == "being" else being
    members = as_number(subject, scope) if subject.label == "set" else None
    if members is None or kind.label != "noun" or Noun.of(kind).slots or not Noun.of(kind).is_plain("group"):
        return None
    found = perform("residue_group", scope, [Word(members.text, label=members.text), Word(modulus, label=modulus)])
    return _not(found, scope) if said.label == "not" else found


# Relations


@meaning("equation")
def _equation(node: Node, scope: Scope) -> Value:
    sides, signs = node.children[::2], node.words("SIGN")
    return _all([_by_sign(x, sign, y, scope) for x, sign, y in zip(sides, signs, sides[1:], strict=False)], scope)


def _by_sign(left: Node, sign: str, right: Node, scope: Scope) -> Value:
    if sign in _NEGATED:
        return _not(_by_sign(left, _NEGATED[sign], right, scope), scope)
    if sign in _MIRRORED:
        return _by_sign(right, _MIRRORED[sign], left, scope)
    if sign in "<≤" and any(_is_a_number(each) for each in (left, right)):
        operands, scope = side_by_side([left, right], scope)
        return perform("compare", scope, [operands[0], Word("less" if sign == "<" else "at_most"), operands[1]])
    found = related(left, _SIGNS[sign], right, scope)
    return _as_one_member(found) if sign == "∈" else found


def _as_one_member(claim: Value) -> Value:
    if claim.operation == "subset":
        raise PermcalcError("wrong_kind", f"{claim.operands[0]} is not one member.", hint="For a set, write ⊆.")
    return claim


def _is_a_number(node: Node) -> bool:
    if node.label in ("brackets", "within"):
        return _is_a_number(node.children[0])
    is_measure = node.label == "function" and node.words("FUNCTION")[0] in ("order", "index", "cardinality", "exponent")
    return is_measure or node.label in ("size", "index", "count") or node.children[:1] == (Node("CALL", text="order"),)


def related(left: Node, relation: str, right: Node, scope: Scope) -> Value:
    if claim := _with_some(left, relation, right, scope):
        return claim
    # Conjugacy needs a group, so the one that follows is its own.
    is_unplaced = relation != "isomorphic" and not (scope.group or names_its_group(left, scope))
    if right.label == "within" and (relation == "conjugate" or is_unplaced):
        claim_ = branch("related", left, Node("RELATION", text=relation), right.children[0])
        return within(claim_, right.children[1], scope.free() if relation == "conjugate" else scope)
    if right.label == "several" and relation in ("fix", "equal", "commute", "conjugate"):
        return _all([related(left, relation, each, scope) for each in right.children], scope)
    match relation:
        case "isomorphic":
            return _isomorphic(left, right, scope)
        case "normal" | "subgroup" | "below" | "maximal":
            return _in_a_group(left, relation, place(right, scope), scope)
        case "member" | "subset":
            return _lies_in(left, relation, right, scope)
        case "contain":
            return _contains(left, right, scope)
        case "generate" | "generated_by":
            members, whole = (left, right) if relation == "generate" else (right, left)
            return _generates(members, place(whole, scope), scope)
        case "fix":
            g, point = value(left, scope), nouns.point_in(right, scope)
            return perform("fixes", scope, [g, point])
    if relation == "equal" and right.label == "times" and not all(each.label == "GROUP" for each in right.children):
        found = value(left, scope)
        if isinstance(found, GroupValue) and scope.group in (None, found):
            scope = scope.beside(found)
    operands, inner = side_by_side([left, right], scope.beside(scope.group) if relation == "conjugate" else scope)
    return perform(relation, scope if scope.group and not inner.is_lent else inner, operands)


def _with_some(left: Node, relation: str, right: Node, scope: Scope) -> Value | None:
    """To lie in “a Sylow subgroup”, or to commute with “a transposition”, is to do so with at least one."""
    noun = Noun.of(right) if right.label == "noun" else None
    if noun is None or noun.determiner not in ("a", "any", "each") or noun.apposition or relation == "contain":
        return None
    if relation == "isomorphic" and noun.head.text in ("subgroup", "sylow") and noun.determiner == "a":
        return None
    home = place(left, scope) if relation == "generated_by" else scope.group
    found = nouns.listed(noun, scope.free() if relation == "isomorphic" else scope.beside(home))
    if not (isinstance(found, Subset | Listing) and found.is_plural):
        return None
    test = branch("converse", left, Node("RELATION", text=relation))
    fitting = conditions.those(found, [test], "", scope, 0)
    if noun.determiner == "each" or (noun.determiner == "any" and not scope.work.choose("any", _ANY)):
        return perform("every", scope, [found, fitting])
    return perform("exists", scope, [fitting])


@_predicate("converse")
def _converse(subject: Node, predicate: Node, scope: Scope) -> Value:
    left, word = predicate.children
    return related(left, word.text, subject, scope)


def _isomorphic(left: Node, right: Node, scope: Scope) -> Value:
    first, noun = value(left, scope.free()), Noun.of(right) if right.label == "noun" else None
    if not (noun and noun.determiner == "a" and noun.head.text in ("subgroup", "sylow") and not noun.apposition):
        return perform("isomorphic", scope, [first, value(right, scope.free())])
    if noun.is_plain("subgroup"):
        return nouns.on_its_group(noun, scope.free(), lambda whole, inner: perform("embeds", inner, [first, whole]))
    like = branch("relation", Node("RELATED", text="isomorphic"), left)
    return _some(noun.narrowed(like), scope.free())


def _in_a_group(part: Node, relation: str, where: GroupValue, scope: Scope) -> Value:
    # Taken in the other side, C(x) would be a subgroup of it whatever x is.
    inner = scope.lent(where) if relation in ("subgroup", "below") else scope.beside(where)
    if relation in ("subgroup", "below") and (claim := _of_a_stranger(part, where, relation, inner)):
        return claim
    try:
        found = value(part, inner)
    except PermcalcError as error:
        return _no_member(error, part, f"≤ {where}", inner)
    if relation == "maximal":
        return perform("such_subgroup", scope.inside(where), [found, Word(relation, label=relation)])
    return perform(relation, scope.inside(where), [found])


def _of_a_stranger(part: Node, where: Value, relation: str, scope: Scope) -> Value | None:
    """Unrelated groups share no points, so “is C3 a subgroup of C6” may be about a copy."""
    found = value(part, scope.free()) if part.label in ("GROUP", "NAME", "times", "units") else None
    if not (isinstance(found, GroupValue) and isinstance(where, GroupValue) and is_stranger(found, where)):
        return None
    if relation == "subset" and not (is_on_points(found.names) and is_on_points(where.names)):
        message = f"{found} and {where} are groups of their own, so neither has the other's members."
        raise PermcalcError("not_a_subgroup", message, hint="Ask whether it is isomorphic to a subgroup.")
    options = {f"with a copy of {found}": True, f"with {found} on its own points": False}
    if is_on_points(found.names) and is_on_points(where.names) and not scope.work.choose(found.label, options):
        cycles = f"<{', '.join(map(str, found.group.generators))}>"
        return perform(
            relation, scope.inside(where), [GroupValue(found.group, label=cycles), *[where] * (relation == "subset")]
        )
    if relation == "below" and found.order == where.order:
        raise PermcalcError("not_notation", "Ask whether these groups are isomorphic.")
    return perform("embeds", scope, [found, where])


def _no_member(error: PermcalcError, part: Node, said: str, scope: Scope) -> Value:
    """Some groups can read nothing but their members. That 4 is no unit mod 10 answers whether it is in U(10)."""
    is_plain = all(is_member_text(each, scope) for each in (part.children if part.label == "set" else [part]))
    if error.code != "not_a_member" or not is_plain or not scope.names.is_arithmetic:
        raise error
    return Truth(False, error.message, label=f"{text_of(part, scope)} {said}", operation="unit")


def _lies_in(part: Node, relation: str, holder: Node, scope: Scope) -> Value:
    if part.label == "several":
        return _all([_lies_in(each, relation, holder, scope) for each in part.children], scope)
    lenient = scope.beside(scope.group)
    if not any(each.label in ("GROUP", "NAME", "noun", "function", "builder") for each in holder.walk()):
        operands, inner = side_by_side([part, holder], lenient)
        return perform(relation, inner, operands)
    whole = value(holder, scope if holder.label not in ("GROUP", "NAME") else scope.free())
    home = whole if isinstance(whole, GroupValue) else whole.parent
    inner = scope.lent(home)
    if isinstance(whole, Listing) and part.text in scope.bound:
        return perform(relation, scope, [scope.bound[part.text], whole])
    if isinstance(whole, Listing) and (number := as_number(part, scope)):
        return perform(relation, scope, [number, whole])
    if scope.group and home and are_alike(home.names, scope.names):
        scope.work.used.add(scope.group.identity)
    if claim := _of_a_stranger(part, whole, "subset", inner):
        return claim
    above = whole.top.above if isinstance(whole, GroupValue) and not scope.bound else None
    if above and is_member_text(part, scope) and not any(each.text in ("H", "N") for each in part.walk()):
        message = f"{text_of(part, scope)} is a member of {above}, and those of {whole} are cosets."
        raise PermcalcError("wrong_kind", message, part.span, "Ask about its coset.")
    try:
        found = value(part, inner)
    except PermcalcError as error:
        return _no_member(error, part, f"∈ {whole}", inner)
    return perform(relation, scope, [found, whole])


def _contains(whole: Node, part: Node, scope: Scope) -> Value:
    noun = Noun.of(part) if part.label == "noun" else None
    if noun is None or noun.apposition or noun.determiner in ("all", "each", "the"):
        if noun and noun.is_plural:
            return perform("member", scope, [nouns.listed(noun, scope.beside(scope.group)), value(whole, scope)])
        return _lies_in(part, "member", whole, scope)
    options = {"with all of them": True, "with at least one": False}
    if noun.is_plural and not noun.determiner and scope.work.choose("all", options):
        return _contains(whole, part.having(Node("DETERMINER", text="all"), *part.children), scope)
    return _some(noun.with_slot("owner", whole, Node("VERB", text="contain")), scope)


def _generates(members: Node, whole: GroupValue, scope: Scope) -> Value:
    parts = members.children if members.label == "several" else [members]
    return perform("generates", scope.inside(whole), [value(each, scope.beside(whole)) for each in parts])


@_predicate("relation")
def _relation(subject: Node, predicate: Node, scope: Scope) -> Value:
    word, *objects = predicate.children
    if objects and (subject.label != "several" or word.text in ("generate", "member", "subset")):
        return related(subject, word.text, objects[0], scope)
    if objects:
        return _all([related(each, word.text, objects[0], scope) for each in subject.children], scope)
    if word.text not in ("isomorphic", "conjugate", "equal", "commute"):
        raise PermcalcError("empty_place", "Something is missing after this word.", word.span)
    first, second = _pair(subject)
    return related(first, word.text, second, scope)


def _pair(subject: Node) -> tuple[Node, Node]:
    if subject.label != "several" or len(subject.children) != 2:
        raise PermcalcError("wrong_kind", "This is said of two things, as in “are A and B conjugate”.", subject.span)
    return subject.children[0], subject.children[1]


@_predicate("same")
def _same(subject: Node, predicate: Node, scope: Scope) -> Value:
    first, second = _pair(subject)
    if (kind := predicate.find("noun")) is None:
        return related(first, "equal", second, scope)
    if set(predicate.words("VERB")) - {"member"} or Noun.of(kind).head.text not in ("coset", "class", "orbit"):
        raise PermcalcError("wrong_kind", "Two things may lie in the same coset, class or orbit.", predicate.span)
    holder = kind.having(*kind.children, branch("relation", Node("VERBING", text="contain"), second))
    return _lies_in(first, "member", holder, scope)


@_predicate("inside")
def _inside(subject: Node, predicate: Node, scope: Scope) -> Value:
    return related(subject, "member", predicate.children[0], scope)


# Other predicates


@_predicate("not")
def _is_not(subject: Node, predicate: Node, scope: Scope) -> Value:
    said = predicate.children[0]
    # “Are A and B not conjugate” is about the pair, but “are A and B not in H” about each.
    is_of_the_pair = said.label in ("relation", "alike") and len(said.children) == 1
    if subject.label == "several" and not (is_of_the_pair or said.label == "same"):
        return _all([_is_not(each, predicate, scope) for each in subject.children], scope)
    if (objects := said.find("several")) and said.children[0].text != "generated_by":
        message = "After “not”, this could mean neither of these, or not both."
        raise PermcalcError("not_notation", message, objects.span, "Say “not” of each in turn.")
    return _not(said_of(subject, _any_as_some(said), scope), scope)


def _any_as_some(node: Node) -> Node:
    """After “not”, “any” is “some”."""
    if node.label == "DETERMINER" and node.text == "any":
        return replace(node, text="some")
    return node.having(*map(_any_as_some, node.children)) if node.children else node


@_predicate("and")
def _and(subject: Node, predicate: Node, scope: Scope) -> Value:
    return _all([said_of(subject, each, scope) for each in predicate.children], scope)


@_predicate("within")
def _there(subject: Node, predicate: Node, scope: Scope) -> Value:
    said, where = predicate.children
    return within(said, where, scope, lambda _, inner: said_of(subject, said, inner))


@_predicate("under")
def _under_an_operation(subject: Node, predicate: Node, scope: Scope) -> Value:
    said, operation = predicate.children
    return _under(predicate.having(branch("holds", subject, said), operation), scope)


@_predicate("of_parity")
def _of_parity(subject: Node, predicate: Node, scope: Scope) -> Value:
    parity, measure = predicate.children
    found = function_of(measure.text, subject, scope)
    if parity.text not in ("even", "odd") or not isinstance(found, Number):
        raise does_not_apply(parity.text, measure.text, parity)
    return perform("parity", scope, [found, Word(parity.text, label=parity.text)])


@_predicate("acts")
def _acts(subject: Node, predicate: Node, scope: Scope) -> Value:
    how, points = predicate.children[0], predicate.find("POINTS")
    if how.text != "transitive":
        raise does_not_apply(how.text, "an action", how)
    return said_of(subject, branch("within", how, symmetric_on(points)) if points else how, scope)


@_predicate("either")
def _either(subject: Node, predicate: Node, scope: Scope) -> Value:
    words = {word for each in predicate.walk() if each.label not in ("either", "being", "noun") for word in [each.text]}
    if words - {"a", "permutation"} != {"even", "odd"} or scope.bound:
        raise one_at_a_time(predicate.children[1].span)
    return function_of("sign", subject, scope)


@_predicate("which")
def _which(subject: Node, predicate: Node, scope: Scope) -> Value:
    word, *options = predicate.children
    if word.text != "isomorphic" or scope.bound:
        raise one_at_a_time(options[1].span)
    return perform("which", scope, [value(each, scope.free()) for each in (subject, *options)])


@_predicate("ADJECTIVE")
def _adjective(subject: Node, predicate: Node, scope: Scope) -> Value:
    word = predicate.text
    if word == "nonisomorphic":
        return _not(said_of(subject, branch("relation", Node("RELATED", text="isomorphic")), scope), scope)
    if word.startswith("non"):
        return _not(said_of(subject, replace(predicate, text=word[3:]), scope), scope)
    found = value(subject, scope.beside(scope.group) if word in _IN_A_GROUP else scope)
    if word in _IN_A_GROUP:
        adjective = [Word(word, label=word)] if word != "normal" else []
        return perform("such_subgroup" if adjective else word, scope, [found, *adjective])
    if word in ("even", "odd"):
        return perform("parity", scope, [found, Word(word, label=word)])
    if word in _OF_A_MAP or isinstance(found, MapValue):
        return perform("map_property", scope, [found, Word(word)])
    if isinstance(found, Element) and word in ("trivial", "identity", "zero"):
        return perform("equal", scope, [found, leaves.identity_beside(found)])
    return perform("property", scope, [found, Word(word)])


@_predicate("measure")
def _measure(subject: Node, predicate: Node, scope: Scope) -> Value:
    name, bound = conditions.measures(predicate) or ("", "")
    found, amount = function_of(name, subject, scope), predicate.children[-1]
    if name == "cycle_type" and not bound:
        wanted = conditions.cycle_type(amount, scope)
        label = f"{found.operands[0]:operand} has cycle type ({wanted.text if wanted.count else 1})"
        return Truth(
            found.text == wanted.text,
            f"Its cycle type is {found.text}.",
            label=label,
            operation="has_type",
            operands=[found],
        )
    wanted_ = as_number(amount, scope) if isinstance(found, Number | Listing) else None
    other = wanted_ or value(amount, scope.beside(found.parent or scope.group))
    return perform("compare", scope, [found, Word(bound), other]) if bound else perform("equal", scope, [found, other])


@_predicate("alike")
def _alike(subject: Node, predicate: Node, scope: Scope) -> Value:
    word, *other = predicate.children
    pair = (subject, *other) if other else _pair(subject)
    return perform("equal", scope, [function_of(word.text, each, scope) for each in pair])


@_predicate("own")
def _own(subject: Node, predicate: Node, scope: Scope) -> Value:
    return perform("equal", scope, [function_of(predicate.children[0].text, subject, scope), value(subject, scope)])


@_predicate("satisfies")
def _satisfies(subject: Node, predicate: Node, scope: Scope) -> Value:
    equation = predicate.children[0]
    free = {each.text for each in equation.walk() if is_free(each, scope)}
    if subject.text not in scope.bound and len(free) == 1:
        scope = replace(scope, bound={**scope.bound, free.pop(): value(subject, scope)})
    elif not any(each.text == subject.text for each in equation.walk()):
        raise PermcalcError("not_notation", "This condition does not speak of the thing itself.", equation.span)
    return value(equation, scope)


@_predicate("have")
def _have(subject: Node, predicate: Node, scope: Scope) -> Value:
    *amount, kind = predicate.children
    if kind.label != "noun":
        raise PermcalcError("not_notation", "Say what kind of thing it has.", kind.span)
    noun = Noun.of(kind).with_slot("owner", subject)
    if not amount:
        return _some(noun, scope)
    count, bound = perform("count", scope, [nouns.listed(noun, scope)]), "".join(predicate.words("BOUND"))
    options = {"with just so many": "exactly", "with at least so many": "at_least"}
    bound = bound or scope.work.choose("count", options)
    return perform("compare", scope, [count, Word(bound), Number(numeral(amount[-1]) or 0, label=amount[-1].text)])


@_predicate("being")
def _being(subject: Node, predicate: Node, scope: Scope) -> Value:
    other = predicate.children[0]
    if other.label == "within" and other.children[0].label != "several":
        return _there(subject, branch("within", predicate.having(other.children[0]), other.children[1]), scope)
    if other.label == "joining" and other.children[0].text in ("times", "internal_product"):
        whole = group(subject, scope)
        parts = [value(each, scope.beside(whole)) for each in other.children[1].children]
        return perform("internal_product", scope, [whole, *parts])
    noun = Noun.of(other) if other.label == "noun" else None
    if (noun and not noun.apposition and noun.determiner in ("a", "one", "")) or (noun and noun.head.text in _MAPS):
        if subject.label == "several" and noun.head.text != "conjugate":
            return _all([_is_a(each, noun, scope) for each in subject.children], scope)
        return _is_a(subject, noun, scope)
    return related(subject, "equal", other, scope)


_MAPS = ("homomorphism", "isomorphism", "automorphism", "map")
_TESTED_DIRECTLY = {"group", "subgroup", "sylow", "element", "permutation", "generator", "set", "cycle"}
_TESTED_DIRECTLY |= {"transposition", *_MAPS}


def _is_a(subject: Node, noun: Noun, scope: Scope) -> Value:
    """Say whether something is of a noun's kind, and meets its adjectives and conditions."""
    head, where = noun.head.text, noun.slot("of") or noun.slot("in")
    tests = [*(Node("ADJECTIVE", text=each) for each in noun.adjectives), *noun.conditions]
    if head == "conjugate" and subject.label == "several" and not noun.slots.keys() - {"in"}:
        said = branch("relation", Node("RELATED", text=head))
        return said_of(subject, branch("within", said, where) if where else said, scope)
    if head in ("image", "quotient") and not noun.slot("by"):
        images = noun.node.having(*(replace(x, text="image") if x is noun.head else x for x in noun.node.children))
        return related(subject, "isomorphic", images, scope)
    # A maximal abelian subgroup is maximal among the abelian ones.
    if head not in _TESTED_DIRECTLY or "maximal" in noun.adjectives[:-1]:
        every = noun.node.having(Node("DETERMINER", text="all"), *_after_article(noun))
        return _lies_in(subject, "member", every, scope)
    noun.require_only(*() if head in _MAPS else ("of", "in"))
    if {"of", "in"} <= noun.slots.keys():
        return within(subject, noun.slots["in"].children[0], scope, lambda _, x: _is_a(subject, noun.without("in"), x))
    if head in ("element", "permutation", "set") and where:
        first = _lies_in(subject, "subset" if head == "set" else "member", where, scope)
        first = first if head == "set" else _as_one_member(first)
        if tests and first.text == "true":
            return _all([first, *(_there(subject, branch("within", each, where), scope) for each in tests)], scope)
        return first
    home = place(where, scope) if where else None
    inner = replace(scope.beside(home), is_stated=True) if home else scope
    claims = _of_its_kind(subject, noun, home, scope, tests)
    if all(each.text == "true" for each in claims):
        claims += [said_of(subject, each, inner) for each in tests]
    if not claims:
        raise PermcalcError("not_notation", f"Say of which group it is to be {'an' if head[0] == 'e' else 'a'} {head}.")
    found = _all(claims, scope)
    return (
        found
        if not home or found.names_its_place
        else replace(found, label=f"({found}) in {home}" if tests else found.label)
    )


def _after_article(noun: Noun) -> list[Node]:
    return [each for each in noun.node.children if each.label != "DETERMINER"]


def _of_its_kind(subject: Node, noun: Noun, home: GroupValue | None, scope: Scope, tests: list[Node]) -> list[Value]:
    """Return the claim that a noun makes by itself, unless its adjectives make it too."""
    head = noun.head.text
    if head in _MAPS:
        found = value(subject, scope)
        if head == "map" and isinstance(found, MapValue):
            return [] if tests else [Truth(True, label=f"{found} is a map")]
        return [perform("map_property", scope, [found, Word(head)])]
    if head == "generator":
        return [_generates(subject, home or scope.required_home(value(subject, scope)), scope)]
    if head == "sylow":
        found, word = value(subject, scope.beside(home or scope.group)), f"Sylow {noun.number}"
        return [
            perform("such_subgroup", scope.inside(home) if home else scope, [found, Word(word.lower(), label=word)])
        ]
    if head == "subgroup" or (head == "group" and home):
        if len(tests) == 1 and tests[0].text in _IN_A_GROUP:
            return []
        if home:
            return [_in_a_group(subject, "subgroup", home, scope)]
        return [perform("subgroup", scope, [value(subject, scope.beside(scope.group))])]
    found = value(subject, scope.beside(home) if home else scope)
    if head == "group":
        is_known = isinstance(found, GroupValue) and tests
        return [] if is_known else [perform("is_group", scope, [found])]
    if not isinstance(found, Element):
        raise wrong_kinds(head, [found], "an element")
    claims = [perform("member", scope, [found, home])] if home else []
    if head in ("cycle", "transposition"):
        length = "2" if head == "transposition" else noun.number
        claims.append(perform("is_cycle", scope, [found, Word(length[:99], label=f"{length}-" * bool(length))]))
    return claims
