"""Narrows a list. Any claim can be tested on each candidate, but the operations know some conditions without a list."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from permcalc import limits
from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.permutation import IDENTITY
from permcalc.asking.meaning import leaves
from permcalc.asking.meaning.evaluator import is_defined, is_free, is_member_text, numeral, text_of, unknown_name, value
from permcalc.asking.meaning.phrase import Noun
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.values import (
    Condition,
    Element,
    GroupName,
    GroupValue,
    Listing,
    Number,
    Subset,
    Truth,
    Value,
    Word,
    numbers,
)
from permcalc.asking.meaning.work import Spoiler
from permcalc.asking.operations.table import perform, wrong_kinds
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError
from permcalc.notation.syntax.tokens import SUPERSCRIPTS

_TEST = 20  # Testing a claim on one candidate costs about as much as going through this many members.
_OF_SUBGROUPS = re.compile("maximal|(?:non)?(?:normal|cyclic|abelian|trivial|proper)")


def find(noun: Noun, relation: str) -> Node | None:
    """Return the noun's condition that is one relation to something, as “containing g” is."""
    found = (each for each in noun.conditions if each.label == "relation" and len(each.children) == 2)
    return next((each for each in found if each.children[0].text == relation), None)


def measures(condition: Node) -> tuple[str, str] | None:
    """Return what a condition measures, and by which bound, as in “of order dividing 6”."""
    if condition.label != "measure":
        return None
    return condition.children[0].text, "".join(condition.words("BOUND")).replace("exactly", "")


def of_measure(condition: Node, scope: Scope) -> Condition:
    what, bound = measures(condition) or ("", "")
    amount = condition.children[-1]
    if what == "cycle_type":
        return Condition("cycle type", cycle_type(amount, scope))
    number = numeral(amount)
    found = value(amount, scope.free()) if number is None else Number(number)
    if not isinstance(found, Number) or found.number < 1:
        raise wrong_kinds(what, [replace(found, label=text_of(amount, scope))], "a whole number from 1")
    word = f"{what} {bound}".strip()
    return Condition(word, found, label=f"of {word} {found.text}")


def cycle_type(node: Node, scope: Scope) -> Listing:
    """Read lengths such as (3, 2), (3)(2) or 2², or a permutation that has them, such as (123)(45)."""
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda power: f"^{power[0].translate(SUPERSCRIPTS)} ", text_of(node, scope))
    text = ", ".join(node.words("NUMBER")) if node.label == "lengths" else text
    terms = re.findall(r"([0-9]{1,9})(?:\)?\^\{?([0-9]{1,3}))?", text)
    lengths = [int(length) for length, power in terms for _ in range(int(power or 1))]
    points = "".join(re.findall("[0-9]", text))
    in_turn = text.startswith("(") and points == "123456789"[: len(points)]
    has_cycles = text.count("(") > 1 and bool(re.search(r"\([0-9][ ,]*[0-9]", text))
    options = {"with these as lengths": False, "with this as a permutation": True}
    could_be_a_length = len(terms) > 1 or int(points[:9] or 0) <= scope.degree
    if has_cycles or (in_turn and (not could_be_a_length or scope.work.choose(text, options))):
        return numbers(leaves.member(Scope(scope.work), text, {}).member.cycle_type())
    if (
        re.search(r"[^0-9 ,+()\[\]^{}]|[ ,][0-9]+\)\^|\]\^", text)
        or 0 in lengths
        or not lengths
        or sum(lengths) > (scope.degree or 999)
    ):
        message = "Give a cycle type as its lengths, as in (3, 2, 2), which add up to no more than the points."
        raise PermcalcError("not_notation", message, node.span)
    return numbers(sorted((each for each in lengths if each > 1), reverse=True))


def on_elements(domain: Value, noun: Noun, scope: Scope) -> tuple[Value, list[Condition], Noun]:
    """Return the group to look in, the conditions that the operation knows, and the noun with the rest."""
    known = [_order("order", 2)] if noun.head.text == "involution" else []
    rest, adjectives = [], list(noun.adjectives)
    for each in noun.conditions:
        inner = scope.beside(domain if isinstance(domain, GroupValue) else domain.parent)
        relation = each.children[0].text if each.label == "relation" and len(each.children) == 2 else ""
        if measures(each) in (("order", ""), ("order", "dividing"), ("cycle_type", "")):
            known.append(of_measure(each, inner))
        elif each.label == "alike" and each.children[0].text == "cycle_type" and each.children[1:]:
            known.append(Condition("cycle type", perform("cycle_type", inner, [value(each.children[1], inner)])))
        elif (
            each.label == "of_parity"
            and [x.text for x in each.children] == ["largest", "order"]
            and _is_all(noun, domain)
        ):
            known.append(_order("order", int(perform("largest_order", scope, [domain]).text)))
        elif [x.text for x in each.children] == ["finite", "order"] and isinstance(domain, GroupValue):
            domain = perform("torsion", scope.inside(domain), [domain])
        elif each.label == "own" and each.words("FUNCTION") == ["inverse"]:
            known.append(_order("order dividing", 2))
        elif each.label == "satisfies" and (exponent := _exponent_in(each.children[0], noun.letter, inner)):
            known.append(_order("order dividing", exponent))
        elif each.text in ("even", "odd") and not {"even", "odd"} & set(adjectives):
            adjectives.append(each.text)
        elif relation in ("commute", "fix") and isinstance(domain, GroupValue) and _is_plain(each.children[1], inner):
            text = text_of(each.children[1], inner)
            operand = value(each.children[1], inner) if relation == "commute" else Word(text, label=text)
            domain = perform("centralizer" if relation == "commute" else "stabilizer", scope.inside(domain), [operand])
        else:
            rest.append(each)
    return domain, known, replace(noun, adjectives=tuple(adjectives), conditions=tuple(rest))


def _is_all(noun: Noun, domain: Value) -> bool:
    """The largest order is the group's, so nothing else may narrow the noun."""
    return (
        isinstance(domain, GroupValue)
        and len(noun.conditions) == 1
        and not noun.adjectives
        and noun.head.text != "involution"
    )


def _order(word: str, number: int) -> Condition:
    return Condition(word, Number(number), label=f"of {word} {number}")


def _is_plain(node: Node, scope: Scope) -> bool:
    return is_member_text(node, scope) and not any(is_free(each, scope) for each in node.walk())


def _exponent_in(equation: Node, letter: str, scope: Scope) -> int | None:
    """Return the k of xᵏ = e, or of kx = 0."""
    if equation.label != "equation" or equation.words("SIGN") != ["="]:
        return None
    left, _, right = equation.children
    unknowns = [each for each in left.children if is_free(each, scope) and letter in ("", each.text)]
    if len(left.children) != 2 or len(unknowns) != 1 or not _is_plain(right, scope):
        return None
    if left.label == "power" and scope.names.is_additive and numeral(right) is not None:
        raise leaves.power_of_a_residue()
    typed = left.children[1].text.translate(SUPERSCRIPTS).strip("^{} ") if left.label == "power" else ""
    if left.label == "product" and scope.names.is_additive:
        typed = left.children[0].text
    if not re.fullmatch("[1-9][0-9]{0,98}", typed):
        return None
    is_zero = right.text == "0" and scope.names.is_additive
    is_identity = is_zero or (isinstance(found := value(right, scope), Element) and found.member == IDENTITY)
    return int(typed) if is_identity else None


def on_subgroups(domain: GroupValue, noun: Noun, scope: Scope) -> tuple[str, list[Condition], Noun]:
    """Return the adjectives and the conditions that the operation knows, and the noun with the rest."""
    words = [each for each in noun.adjectives if _OF_SUBGROUPS.fullmatch(each)]
    adjectives = tuple(each for each in noun.adjectives if each not in words)
    if adjectives and "maximal" in words:
        raise PermcalcError("not_notation", f"“Maximal” is not read together with “{adjectives[0]}”.", noun.node.span)
    # “That are normal” could be said of any larger group in play, and “of index 2” of one that is stated.
    larger = [each for each in (scope.group, *scope.others, domain.parent) if each and each.is_larger_than(domain)]
    inner, known, rest = scope.beside(domain), [], []
    for each in noun.conditions:
        word = f"non{each.children[0].text}" if each.label == "not" else each.text
        relation = each.children[0].text if each.label == "relation" and len(each.children) == 2 else ""
        if _OF_SUBGROUPS.fullmatch(word) and not (larger and re.search("normal|maximal|proper", word)):
            known.append(Condition(word, label=f"that are {word}"))
        elif measures(each) == ("index", "") and any(x.word == "containing" for x in known):
            message = "This index could be that of the subgroup, or of what it contains."
            raise PermcalcError(
                "not_notation", message, each.span, "For the first, put the index ahead of “containing”."
            )
        elif measures(each) == ("order", "") or (measures(each) == ("index", "") and not (larger and scope.is_stated)):
            known.append(of_measure(each, inner))
        elif relation == "isomorphic" and each.children[1].label != "noun":
            like = value(each.children[1], inner.free())
            known.append(Condition("isomorphic to", like, label=f"that are isomorphic to {like:tight}"))
        elif relation == "contain" and each.children[1].label not in ("noun", "several"):
            with scope.work.testing():
                held = value(each.children[1], inner)
            known.append(Condition("containing", held, label=f"containing {held:operand}"))
        else:
            rest.append(each)
    return " ".join(words), known, replace(noun, adjectives=adjectives, conditions=tuple(rest))


def candidates(found: Subset | Listing, scope: Scope, up_to_conjugacy: bool = False) -> list[Value]:
    """Return every item as a value of its own, or one from each conjugacy class."""
    if isinstance(found, Listing):
        if up_to_conjugacy and found.operation == "sylow":
            return list(found.values[:1])
        if len(found.values) < found.count:
            many = "are infinitely many" if found.count is INFINITE else f"number {found.count:,}"
            raise PermcalcError("limit_exceeded", f"The {found} {many}, too many to go through.")
        return [leaves.named(scope, each.word) if isinstance(each, GroupName) else each for each in found.values]
    parent = found.parent
    # A large symmetric or alternating group's list has one member of each cycle type.
    is_by_type = parent and parent.group.giant_index() and not parent.group.is_small() and found.members
    members = (
        found.members if up_to_conjugacy and is_by_type and found.operation in ("cycles", "elements") else found.whole
    )
    if up_to_conjugacy and parent:
        scope.work.spend(len(members) * _TEST)
        kept = members[:1]
        for each in members[1:]:
            if len(kept) <= limits.READINGS and not any(parent.group.are_conjugate(x, each) for x in kept):
                kept.append(each)
        members = kept
    return [Element(each, found.names, parent=parent) for each in members]


def written(candidate: Value) -> str:
    is_subgroup = isinstance(candidate, GroupValue) and not candidate.is_abstract
    return candidate.by_generators if isinstance(candidate, GroupValue) and is_subgroup else candidate.text


def those(found: Subset | Listing, tests: Sequence[Node], letter: str, scope: Scope, own: int) -> Value:
    """Keep the items of which every claim is true. The first `own` tests are adjectives, said within their group."""
    every = candidates(found, scope)
    scope.work.spend(len(every) * len(tests) * _TEST)
    inner = scope.beside(found.parent or scope.group)
    letter = letter or _letter_for(tests, every, inner)
    stand_in = every or _stand_in(found)
    claims: dict[int, Value] = {}

    def holds(candidate: Value, at: int) -> bool:
        bound = {**scope.bound, letter: replace(candidate, label=letter, short="", formula="")}
        operations, here = scope.work.operations, replace(inner, bound=bound, is_stated=at < own and bool(found.parent))
        with scope.work.testing():
            claim = value(branch("holds", Node("NAME", text=letter), tests[at]), here)
        claims.setdefault(at, claim)
        scope.work.operations = operations
        return isinstance(claim, Truth) and claim.holds

    for at in range(len(tests)) if stand_in else ():
        holds(stand_in[0], at)
    kept = [number for number, each in enumerate(every) if all(holds(each, at) for at in range(len(tests)))]
    scope.work.notes.sentences[:] = [each for each in scope.work.notes.sentences if not isinstance(each, Spoiler)]
    if not stand_in:
        return found
    label = f"{{{letter} ∈ {found} : {' and '.join(f'{each:operand}' for each in claims.values())}}}"
    narrowed = (
        Subset([found.members[at] for at in kept], found.names, len(kept))
        if isinstance(found, Subset)
        else Listing([found.values[at] for at in kept], len(kept), found.is_set)
    )
    return replace(narrowed, label=label, operation="those", operands=[found], parent=found.parent, is_plural=True)


def _stand_in(found: Subset | Listing) -> list[Value]:
    """With no candidates, the conditions are still read, on the identity or the whole group."""
    if isinstance(found, Subset):
        return [Element(IDENTITY, found.names, parent=found.parent)]
    return (
        [replace(found.parent, parent=found.parent, identity=object())]
        if found.parent and found.operation == "subgroups"
        else []
    )


def _letter_for(tests: Sequence[Node], every: Sequence[Value], scope: Scope) -> str:
    """Return the one letter of the conditions that means nothing else, or else one that they do not use."""
    equations = [each for test in tests if test.label == "satisfies" for each in test.walk()]
    free = list(dict.fromkeys(unknown_name(each) for each in equations if is_free(each, scope)))
    if len(free) > 1:
        raise PermcalcError("unknown_name", f"{free[0]} and {free[1]} are both unknown.", hint="Define one of them.")
    letters = "xgyzuvw" if not every or isinstance(every[0], Element | Number) else "HKLMPWXY"
    unused = (each for each in letters if is_free(Node("NAME", text=each), scope) and not is_defined(each, scope))
    taken = {each.text for test in tests for each in test.walk()}
    return free[0] if free else next((each for each in unused if each not in taken), "ω")
