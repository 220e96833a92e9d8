"""The things of each kind: a group’s elements, subgroups, cosets, classes or maps, before any condition is tested."""

from __future__ import annotations

from dataclasses import replace

from permcalc.asking.meaning import conditions, descriptions, equations, functions
from permcalc.asking.meaning.evaluator import group, value, within
from permcalc.asking.meaning.nouns import domain_of, head_for, listing_of, point_in
from permcalc.asking.meaning.phrase import Noun, does_not_apply
from permcalc.asking.meaning.scope import Scope, is_on_points
from permcalc.asking.meaning.symbols import applied, generated
from permcalc.asking.meaning.values import GroupValue, Listing, OfOrder, Subset, Value, Word
from permcalc.asking.operations.equations import ROOTS
from permcalc.asking.operations.table import perform, wrong_kinds
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError


def _all_done(noun: Noun) -> Noun:
    return replace(noun, adjectives=(), conditions=())


@head_for("element", "permutation", "involution", "solution")
def _elements(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    if noun.head.text == "solution":
        noun = _as_solutions(noun)
    if sent := next((each for each in noun.conditions if each.label == "sent"), None):
        return _sent_to(noun, sent, scope)
    if not (noun.slots or noun.adjectives or scope.group) and (found := equations.solved(noun, None, scope)):
        return found, _all_done(noun)
    domain = domain_of(noun, scope)
    is_plain = isinstance(domain, GroupValue) and not noun.adjectives and noun.head.text != "involution"
    if isinstance(domain, GroupValue) and is_plain and (found := equations.solved(noun, domain, scope)):
        return found, _all_done(noun)
    if isinstance(domain, Listing):
        raise wrong_kinds("elements", [domain], "a group, or a set of its members")
    if isinstance(domain, GroupValue) and noun.letter in domain.names.letters:
        message = f"{noun.letter} means something already in {domain}. Choose another letter."
        raise PermcalcError("out_of_place", message, noun.node.span)
    if noun.head.text == "permutation" and isinstance(domain, GroupValue | Subset) and not is_on_points(domain.names):
        message = f"The members of {domain} are not written as permutations, so this could mean its bijections."
        raise PermcalcError("wrong_kind", message, noun.head.span, "For its members, say “elements”.")
    narrowed, known, rest = conditions.on_elements(domain, noun, scope)
    parity = next((each for each in rest.adjectives if each in ("even", "odd")), "")
    rest = replace(rest, adjectives=tuple(each for each in rest.adjectives if each != parity))
    found = listing_of("elements", scope, narrowed, Word(parity), *known)
    if narrowed is not domain and isinstance(domain, GroupValue):
        # They were looked for in a centraliser or a stabiliser, but whatever else is said of them is said in the whole.
        found = replace(found, parent=domain, operation="", operands=[found], identity=object())
    return found, rest


def _sent_to(noun: Noun, sent: Node, scope: Scope) -> tuple[Value, Noun]:
    *named, image = sent.children
    f = named[0] if named else functions.the_map(scope)
    if f is None or noun.head.text not in ("element", "permutation"):
        raise PermcalcError("missing_parameter", "Say which map sends them there.", sent.span)
    found = applied(branch("preimage", f, image), scope)
    if noun.slots and domain_of(noun, scope).identity is not (found.parent and found.parent.identity):
        raise PermcalcError("out_of_place", f"{f.text} is a map on another group.", noun.node.span)
    rest = tuple(each for each in noun.conditions if each is not sent)
    return replace(found, is_plural=True), replace(noun, conditions=rest)


@head_for(*(f"root{k}" for k in ROOTS))
def _roots(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    return listing_of("roots", scope, _operand(noun, scope), Word(noun.head.text.removeprefix("root"))), noun


def _as_solutions(noun: Noun) -> Noun:
    equation = noun.slot("of")
    if equation is None or equation.label != "equation":
        raise PermcalcError("wrong_kind", "Give the equation whose solutions are meant.", noun.node.span)
    return noun.without("of").narrowed(branch("satisfies", equation))


@head_for("rotation", "reflection")
def _turns(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    return _elements(noun.narrowed(branch("turn", Node("TURN", text=noun.head.text))), scope)


@head_for("cycle", "transposition")
def _cycles(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    length = "2" if noun.head.text == "transposition" else noun.number
    said = next((each for each in noun.conditions if conditions.measures(each) == ("cardinality", "")), None)
    if said and not length:
        length = str(conditions.of_measure(said, scope).number)
        noun = replace(noun, conditions=tuple(each for each in noun.conditions if each is not said))
    if not length:
        raise PermcalcError("wrong_kind", "Give the cycles' length, as in “3-cycles”.", noun.node.span)
    return listing_of("cycles", scope, domain_of(noun, scope), Word(length[:99], label=length)), noun


@head_for("generator", "primitive_root")
def _generators(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    if noun.head.text == "generator":
        return listing_of("generators", scope, domain_of(noun, scope)), noun
    return listing_of("generators", scope, descriptions.units_of(noun, scope)), noun


@head_for("subgroup", "group")
def _subgroups(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    if made := conditions.find(noun, "generated_by"):
        return _generated(noun, made, scope)
    if noun.head.text == "group" and "of" not in noun.slots and not (scope.is_stated and scope.bond == "inside"):
        return _groups(noun, scope)
    domain = domain_of(noun, scope)
    if isinstance(domain, OfOrder):
        if noun.adjectives or noun.conditions:
            raise wrong_kinds("subgroups", [domain], "a group")
        return replace(domain, part="subgroups"), noun
    domain = descriptions.as_a_group(domain, scope)
    inner = scope.beside(domain)
    if "smallest" in noun.adjectives and (held := conditions.find(noun, "contain")):
        operation = "normal_closure" if "normal" in noun.adjectives else "generated"
        found = perform(operation, scope.inside(domain), [generated(_listed_in(held), inner)])
        if set(noun.adjectives) - {"smallest", "normal"} or len(noun.conditions) > 1:
            raise does_not_apply("smallest", "such subgroups", noun.node)
        return descriptions.placed_in(domain, found, scope), _all_done(noun)
    like = conditions.find(noun, "conjugate")
    is_larger_in_play = scope.group and scope.group.is_larger_than(domain)
    if like and like.children[1].label not in ("within", "noun") and not is_larger_in_play:
        found = listing_of("class", scope.inside(domain), group(like.children[1], inner))
        return found, replace(noun, conditions=tuple(each for each in noun.conditions if each is not like))
    words, known, rest = conditions.on_subgroups(domain, noun, scope)
    return listing_of("subgroups", scope, domain, Word(words), *known), rest


def _listed_in(relation: Node) -> Node:
    of = relation.children[1]
    return branch("generated", *(of.children if of.label == "several" else [of]))


def _generated(noun: Noun, made: Node, scope: Scope) -> tuple[Value, Noun]:
    rest = replace(noun, conditions=tuple(each for each in noun.conditions if each is not made))
    if "cyclic" in noun.adjectives and made.children[1].label == "several":
        hint = "Ask for each one's cyclic subgroup in turn, or for “the subgroup generated by” them all."
        raise PermcalcError("not_notation", "A cyclic subgroup is given by one generator.", made.span, hint)
    noun.require_only("of")
    where, given = noun.slot("of"), _listed_in(made)
    options = {"with [ ] as a list": True, "with [ ] as a commutator": False}
    if given.children[0].label == "commutator" and not given.children[1:] and scope.work.choose("list", options):
        given = given.having(*given.children[0].children)
    return within(given, where, scope) if where else generated(given, scope), rest


def _groups(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    noun.require_only("up_to_isomorphism")
    order = next((each for each in noun.conditions if conditions.measures(each) == ("order", "")), None)
    if order is None:
        if noun.determiner in ("the", "this") and not noun.is_plural:
            return scope.required_home(), noun
        raise PermcalcError(
            "not_notation", "Groups are listed by their order.", hint="For example: groups of order 12."
        )
    words = [*noun.adjectives, *(each.text for each in noun.conditions)]
    kind = next((each for each in words if each in ("abelian", "nonabelian")), "abelian" * ("cyclic" in words))
    found = listing_of("groups", scope, Word(kind), conditions.of_measure(order, scope))
    adjectives = tuple(each for each in noun.adjectives if each not in (kind, "finite"))
    rest = tuple(each for each in noun.conditions if each is not order and not (kind and each.text == kind))
    return found, replace(noun, adjectives=adjectives, conditions=rest)


@head_for("sylow")
def _sylow(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    domain, p = domain_of(noun, scope), Word(noun.number[:99], label=noun.number)
    if isinstance(domain, OfOrder):
        return replace(domain, part="sylow", prime=p.word), noun
    return listing_of("sylow", scope, domain, p), noun


@head_for("quotient")
def _quotient(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    if noun.is_plural and "by" not in noun.slots:
        found, rest = _images(noun, scope)
        whole = found.operands[0]
        assert isinstance(found, Listing)
        assert isinstance(whole, GroupValue)
        if "up_to_isomorphism" not in noun.slots and found.count < len(whole.group.normal_subgroups()):
            message = f"Some quotients of {whole} are isomorphic, and those could count as one or as several."
            hint = "Add “up to isomorphism”, or ask for the normal subgroups."
            raise PermcalcError("ambiguous", message, noun.node.span, hint)
        return found, rest
    noun.require_only("of", "by")
    above, below = noun.slot("of"), noun.slot("by")
    if not (above and below):
        raise PermcalcError("wrong_kind", "Say of what and by what this is a quotient, as in G/N.", noun.node.span)
    return value(branch("divided", above, below), scope), noun


@head_for("image")
def _images(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    return listing_of("images", scope, domain_of(noun, scope.free(), "up_to_isomorphism")), noun


def _operand(noun: Noun, scope: Scope, *slots: str) -> Value:
    noun.require_only("of", "in", *slots)
    if (of := noun.slot("of")) is None:
        raise PermcalcError("wrong_kind", f"Say of what this is a {noun.head.text}.", noun.node.span)
    return value(of, scope.beside(scope.group))


@head_for("coset")
def _cosets(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    of, side = _operand(noun, scope, "by"), next((each for each in noun.adjectives if each in ("left", "right")), "")
    held = conditions.find(noun, "contain") if not noun.is_plural else None
    adjectives = tuple(each for each in noun.adjectives if each != side)
    rest = replace(noun, adjectives=adjectives, conditions=tuple(each for each in noun.conditions if each is not held))
    if through := noun.slot("by") or (held and held.children[1]):
        if held and noun.slot("by"):
            raise does_not_apply("by", "this coset", noun.node)
        home = scope.group or of.parent
        return perform("coset_of", scope, [of, value(through, scope.beside(home)), Word(side)]), rest
    return listing_of("cosets", scope, of, Word(side)), rest


@head_for("conjugate")
def _conjugates(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    of = _operand(noun, scope, "by")
    if by := noun.slot("by"):
        return perform("conjugate_by", scope, [of, value(by, scope.beside(scope.group or of.parent))]), noun
    return listing_of("class", scope, of), noun


@head_for("class")
def _classes(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    held = conditions.find(noun, "contain") if not noun.is_plural else None
    if held and "of" not in noun.slots:
        noun = replace(noun, conditions=tuple(each for each in noun.conditions if each is not held))
        noun, held = noun.with_slot("of", held.children[1]), None
    if "of" not in noun.slots:
        return listing_of("classes", scope, domain_of(noun, scope)), noun
    noun.require_only("of", "in")
    of = value(noun.slots["of"].children[0], scope.beside(scope.group) if not noun.is_plural else scope)
    if isinstance(of, Subset) and of.is_plural:
        return listing_of("classes_among", scope, of), noun
    if not (isinstance(of, GroupValue) and (noun.is_plural or held or noun.determiner in ("a", "one"))):
        return perform("class", scope, [of]), noun
    options = {f"with the classes of {of} itself": True, f"with the classes of {scope.group}": False}
    if scope.is_stated and scope.group and scope.group.is_larger_than(of) and not scope.work.choose("classes", options):
        return listing_of("classes_among", scope, perform("elements", scope, [of, Word("")])), noun
    return listing_of("classes", scope, of), noun


@head_for("orbit")
def _orbits(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    noun.require_only("of", "in")
    of = noun.slot("of")
    if noun.is_plural:
        return listing_of("orbits", scope, value(of, scope) if of else scope.required_home()), noun
    if (held := conditions.find(noun, "contain")) and not of:
        of, noun = held.children[1], replace(noun, conditions=tuple(x for x in noun.conditions if x is not held))
    if of is None:
        raise PermcalcError("wrong_kind", "Say of which point this is the orbit.", noun.node.span)
    return perform("orbit", scope, [point_in(of, scope)]), noun


@head_for("homomorphism", "isomorphism", "automorphism")
def _maps(noun: Noun, scope: Scope) -> tuple[Value, Noun]:
    if noun.head.text == "automorphism":
        domain = domain_of(noun, scope.free())
        inner = tuple(each for each in noun.adjectives if each != "inner")
        found = listing_of("automorphisms", scope, domain, Word("inner" * (inner != noun.adjectives)))
        return found, replace(noun, adjectives=inner)
    noun.require_only("between")
    if "between" not in noun.slots:
        raise PermcalcError("wrong_kind", "Say from which group to which these maps go.", noun.node.span)
    first, *onto, second = noun.slots["between"].children
    if onto and onto[0].text not in ("onto", "into"):
        raise does_not_apply(onto[0].text, "these groups", onto[0])
    if onto and onto[0].text == "into":
        # Some books call an embedding an isomorphism into its target.
        onto, is_embedding = [], noun.head.text == "isomorphism"
        noun = replace(noun, head=replace(noun.head, text="homomorphism"))
        noun = replace(noun, adjectives=("injective",) * is_embedding + noun.adjectives)
    known = next((each for each in noun.adjectives if each in ("nontrivial", "onto", "injective")), "")
    ends = [group(each, scope.free()) for each in (first, second)]
    found = listing_of("homomorphisms", scope, *ends, Word(known), Word(noun.head.text), Word("onto" * bool(onto)))
    return found, replace(noun, adjectives=tuple(each for each in noun.adjectives if each != known))
