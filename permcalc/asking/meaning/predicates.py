"""What may be said of one thing: an adjective, a measure, or that it is of some kind."""

from __future__ import annotations

from dataclasses import replace

from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.asking.meaning import conditions, leaves, nouns
from permcalc.asking.meaning.attachment import symmetric_on
from permcalc.asking.meaning.claims import (
    conjunction,
    generating,
    negation,
    predicate_for,
    said_of,
    there_is,
    under_operation,
)
from permcalc.asking.meaning.evaluator import (
    as_number,
    group,
    is_free,
    numeral,
    place,
    value,
    within,
)
from permcalc.asking.meaning.functions import function_of
from permcalc.asking.meaning.phrase import Noun, does_not_apply
from permcalc.asking.meaning.relations import as_one_member, in_a_group, lies_in, pair_in, related
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.setting import one_at_a_time
from permcalc.asking.meaning.values import Element, GroupValue, Listing, MapValue, Number, Subset, Truth, Value, Word
from permcalc.asking.operations.table import perform, wrong_kinds
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError

_OF_A_MAP = ("injective", "onto", "bijective", "well_defined")
_IN_A_GROUP = ("normal", "maximal", "proper")


@predicate_for("not")
def _is_not(subject: Node, predicate: Node, scope: Scope) -> Value:
    said = predicate.children[0]
    # “Are A and B not conjugate” is about the pair, but “are A and B not in H” about each.
    is_of_the_pair = said.label in ("relation", "alike") and len(said.children) == 1
    if subject.label == "several" and not (is_of_the_pair or said.label == "same"):
        return conjunction([_is_not(each, predicate, scope) for each in subject.children], scope)
    if (objects := said.find("several")) and said.children[0].text != "generated_by":
        message = "After “not”, this could mean neither of these, or not both."
        raise PermcalcError("not_notation", message, objects.span, "Say “not” of each in turn.")
    return negation(said_of(subject, _any_as_some(said), scope), scope)


def _any_as_some(node: Node) -> Node:
    """After “not”, “any” is “some”."""
    if node.label == "DETERMINER" and node.text == "any":
        return replace(node, text="some")
    return node.having(*map(_any_as_some, node.children)) if node.children else node


@predicate_for("and")
def _and(subject: Node, predicate: Node, scope: Scope) -> Value:
    return conjunction([said_of(subject, each, scope) for each in predicate.children], scope)


@predicate_for("within")
def _there(subject: Node, predicate: Node, scope: Scope) -> Value:
    said, where = predicate.children
    return within(said, where, scope, lambda _, inner: said_of(subject, said, inner))


@predicate_for("under")
def _under_an_operation(subject: Node, predicate: Node, scope: Scope) -> Value:
    said, operation = predicate.children
    return under_operation(predicate.having(branch("holds", subject, said), operation), scope)


@predicate_for("of_parity")
def _of_parity(subject: Node, predicate: Node, scope: Scope) -> Value:
    parity, measure = predicate.children
    found = function_of(measure.text, subject, scope)
    if parity.text in ("finite", "infinite") and measure.text == "order" and isinstance(found, Number):
        return _finiteness(found, parity.text, f"{found.operands[0]:operand} has {parity.text} {measure.text}")
    if parity.text not in ("even", "odd") or not isinstance(found, Number):
        raise does_not_apply(parity.text, measure.text, parity)
    return perform("parity", scope, [found, Word(parity.text, label=parity.text)])


def _finiteness(found: Number, word: str, label: str) -> Truth:
    holds = (found.number is INFINITE) == (word == "infinite")
    return Truth(holds, f"It is {found.text}.", label=label, operation="finite", operands=[found])


@predicate_for("acts")
def _acts(subject: Node, predicate: Node, scope: Scope) -> Value:
    how, points = predicate.children[0], predicate.find("POINTS")
    if how.text != "transitive":
        raise does_not_apply(how.text, "an action", how)
    return said_of(subject, branch("within", how, symmetric_on(points)) if points else how, scope)


@predicate_for("either")
def _either(subject: Node, predicate: Node, scope: Scope) -> Value:
    words = {word for each in predicate.walk() if each.label not in ("either", "being", "noun") for word in [each.text]}
    if words - {"a", "permutation"} != {"even", "odd"} or scope.bound:
        raise one_at_a_time(predicate.children[1].span)
    return function_of("sign", subject, scope)


@predicate_for("which")
def _which(subject: Node, predicate: Node, scope: Scope) -> Value:
    word, *options = predicate.children
    if word.text != "isomorphic" or scope.bound:
        raise one_at_a_time(options[1].span)
    return perform("which", scope, [value(each, scope.free()) for each in (subject, *options)])


@predicate_for("ADJECTIVE")
def _adjective(subject: Node, predicate: Node, scope: Scope) -> Value:
    word = predicate.text
    if word == "nonisomorphic":
        return negation(said_of(subject, branch("relation", Node("RELATED", text="isomorphic")), scope), scope)
    if word.startswith("non"):
        return negation(said_of(subject, replace(predicate, text=word[3:]), scope), scope)
    if word in _IN_A_GROUP and subject.label == "within" and scope.group:
        options = {"in the group that it was taken in": True, f"in {scope.group}": False}
        if scope.work.choose("normal", options):
            return _there(subject.children[0], branch("within", predicate, subject.children[1]), scope)
    found = value(subject, scope.beside(scope.group) if word in _IN_A_GROUP else scope)
    if word in _IN_A_GROUP:
        adjective = [Word(word, label=word)] if word != "normal" else []
        return perform("such_subgroup" if adjective else word, scope, [found, *adjective])
    if word in ("even", "odd"):
        return perform("parity", scope, [found, Word(word, label=word)])
    if word in ("finite", "infinite") and isinstance(found, Number):
        return _finiteness(found, word, f"{found:operand} is {word}")
    if word in _OF_A_MAP or isinstance(found, MapValue):
        return perform("map_property", scope, [found, Word(word)])
    if isinstance(found, Element) and word in ("trivial", "identity", "zero"):
        return perform("equal", scope, [found, leaves.identity_beside(found)])
    return perform("property", scope, [found, Word(word)])


@predicate_for("measure")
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
    if scope.work.text[slice(*predicate.children[0].span)].lower().startswith("parity"):
        raise PermcalcError("not_notation", "A parity is even or odd, and no number.", predicate.span)
    wanted_ = as_number(amount, scope) if isinstance(found, Number | Listing) else None
    other = wanted_ or value(amount, scope.beside(found.parent or scope.group))
    return perform("compare", scope, [found, Word(bound), other]) if bound else perform("equal", scope, [found, other])


@predicate_for("alike")
def _alike(subject: Node, predicate: Node, scope: Scope) -> Value:
    word, *other = predicate.children
    pair = (subject, *other) if other else pair_in(subject)
    return perform("equal", scope, [function_of(word.text, each, scope) for each in pair])


@predicate_for("own")
def _own(subject: Node, predicate: Node, scope: Scope) -> Value:
    return perform("equal", scope, [function_of(predicate.children[0].text, subject, scope), value(subject, scope)])


@predicate_for("satisfies")
def _satisfies(subject: Node, predicate: Node, scope: Scope) -> Value:
    equation = predicate.children[0]
    free = {each.text for each in equation.walk() if is_free(each, scope)}
    if subject.text not in scope.bound and len(free) == 1:
        scope = replace(scope, bound={**scope.bound, free.pop(): value(subject, scope)})
    elif not any(each.text == subject.text for each in equation.walk()):
        raise PermcalcError("not_notation", "This condition does not speak of the thing itself.", equation.span)
    return value(equation, scope)


@predicate_for("have")
def _have(subject: Node, predicate: Node, scope: Scope) -> Value:
    *amount, kind = predicate.children
    if kind.label != "noun":
        raise PermcalcError("not_notation", "Say what kind of thing it has.", kind.span)
    noun = Noun.of(kind).with_slot("owner", subject)
    if noun.head.text == "generator" and noun.head.is_plural and not (whole := group(subject, scope)).group.is_cyclic():
        message = f"{whole} is not cyclic, so this could count single generators, or a generating set."
        raise PermcalcError("not_notation", message, kind.span, "Ask whether some members generate it.")
    if not amount:
        return there_is(noun, scope)
    found = nouns.listed(noun, scope)
    count, bound = perform("count", scope, [found]), "".join(predicate.words("BOUND"))
    options = {"with just so many": "exactly", "with at least so many": "at_least"}
    bound = bound or scope.work.choose("count", options)
    return perform("compare", scope, [count, Word(bound), Number(numeral(amount[-1]) or 0, label=amount[-1].text)])


@predicate_for("being")
def _being(subject: Node, predicate: Node, scope: Scope) -> Value:
    other = predicate.children[0]
    if other.label == "within" and other.children[0].label != "several":
        return _there(subject, branch("within", predicate.having(other.children[0]), other.children[1]), scope)
    if other.label == "joining" and other.children[0].text in ("times", "internal_product"):
        whole = group(subject, scope)
        parts = [value(each, scope.beside(whole)) for each in other.children[1].children]
        return perform("internal_product", scope, [whole, *parts])
    if other.words("FUNCTION") == ["generating_set"] and not other.find("ADJECTIVE"):
        last = other.children[-1]
        return generating(subject, scope.required_home() if last.label == "FUNCTION" else place(last, scope), scope)
    noun = Noun.of(other) if other.label == "noun" else None
    if (noun and not noun.apposition and noun.determiner in ("a", "one", "")) or (noun and noun.head.text in _MAPS):
        if noun.difference:
            first, second = pair_in(subject)
            claims = [_is_a(each, noun.without("up_to_isomorphism"), scope) for each in (first, second)]
            where = noun.slot("of") or noun.slot("in")
            differ = branch("not", branch("relation", Node("RELATED", text=noun.difference)))
            return conjunction(
                [*claims, said_of(subject, branch("within", differ, where) if where else differ, scope)], scope
            )
        if subject.label == "several" and noun.head.text != "conjugate":
            return conjunction([_is_a(each, noun, scope) for each in subject.children], scope)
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
        return lies_in(subject, "member", every, scope)
    noun.require_only(*() if head in _MAPS else ("of", "in"))
    if {"of", "in"} <= noun.slots.keys():
        return within(subject, noun.slots["in"].children[0], scope, lambda _, x: _is_a(subject, noun.without("in"), x))
    if head in ("element", "permutation", "set") and where:
        first = lies_in(subject, "subset" if head == "set" else "member", where, scope)
        first = first if head == "set" else as_one_member(first)
        if tests and first.text == "true":
            return conjunction(
                [first, *(_there(subject, branch("within", each, where), scope) for each in tests)], scope
            )
        return first
    home = place(where, scope) if where else None
    inner = replace(scope.beside(home), is_stated=True) if home else scope
    claims = _of_its_kind(subject, noun, home, scope, tests)
    said_of_what = value(subject, inner) if "multiplicative" in noun.adjectives else None
    if isinstance(said_of_what, Subset | GroupValue) and said_of_what.names.is_additive:
        message = "These members are added here, so this asks about another operation."
        raise PermcalcError("out_of_place", message, noun.node.span, "Name it, as in “under multiplication mod 7”.")
    if all(each.text == "true" for each in claims):
        claims += [said_of(subject, each, inner) for each in tests]
    if not claims:
        raise PermcalcError("not_notation", f"Say of which group it is to be {'an' if head[0] == 'e' else 'a'} {head}.")
    found = conjunction(claims, scope)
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
        if head == "map" and tests:
            return []
        return [perform("map_property", scope, [found, Word("well_defined" if head == "map" else head)])]
    if head == "generator":
        return [generating(subject, home or scope.required_home(value(subject, scope)), scope)]
    if head == "sylow":
        found, word = value(subject, scope.beside(home or scope.group)), f"Sylow {noun.number}"
        return [
            perform("such_subgroup", scope.inside(home) if home else scope, [found, Word(word.lower(), label=word)])
        ]
    if head == "subgroup" or (head == "group" and home):
        if len(tests) == 1 and tests[0].text in _IN_A_GROUP:
            return []
        if home:
            return [in_a_group(subject, "subgroup", home, scope)]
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


@predicate_for("truth")
def _is_true(subject: Node, predicate: Node, scope: Scope) -> Value:
    found = value(subject, scope)
    if not isinstance(found, Truth):
        raise wrong_kinds("truth", [found], "a statement")
    return found


@predicate_for("turn")
def _turn(subject: Node, predicate: Node, scope: Scope) -> Value:
    word = predicate.words("TURN")[0]
    found = perform("is_turn", scope, [value(subject, scope), Word(word, label=word)])
    return conjunction(
        [found, *(said_of(subject, x, scope) for x in predicate.children if x.label == "measure")], scope
    )
