"""Nouns that describe one thing, as in “the cyclic group U(9)”, or name it, as in “the symmetric group of degree 4”."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from permcalc.algebra.abelian.infinity import INFINITE
from permcalc.algebra.primes import is_prime
from permcalc.asking.meaning import conditions, leaves
from permcalc.asking.meaning.evaluator import group, numeral, said_to_be_in, value, within
from permcalc.asking.meaning.inclusion import as_group, inside, placed
from permcalc.asking.meaning.phrase import Noun, does_not_apply
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.values import Element, GroupValue, MapValue, OfOrder, Subset, Truth, Value, Word
from permcalc.asking.operations.table import noun as kind_of
from permcalc.asking.operations.table import perform, wrong_kinds
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError, shorten
from permcalc.notation.elements.dihedral import TurnsAndFlips

_FAMILIES: dict[str, Callable[[GroupValue], bool]] = {
    "symmetric": lambda found: found.group.giant_index() == 1 or found.order <= 2,
    "alternating": lambda found: found.group.giant_index() == 2 or found.order == 1,
    "dihedral": lambda found: isinstance(found.names, TurnsAndFlips) or (found.name or "").startswith(("D", "S3")),
    "quaternion": lambda found: found.order % 8 == 0 and found.group.is_isomorphic(f"Dic{found.order // 4}"),
    "additive": lambda found: found.names.is_additive,
    "multiplicative": lambda found: not found.names.is_additive,
    "finite": lambda found: found.order is not INFINITE,
    "infinite": lambda found: found.order is INFINITE,
}
_KINDS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("element", "permutation", "cycle", "transposition", "generator", "unit", "involution"), Element),
    **dict.fromkeys(("homomorphism", "isomorphism", "automorphism", "map"), MapValue),
    **dict.fromkeys(("group", "subgroup", "sylow", "quotient"), GroupValue),
    **dict.fromkeys(("set", "coset", "intersection"), (Subset, GroupValue)),
    **dict.fromkeys(("product", "sum", "commutator", "conjugate"), (Element, Subset, GroupValue)),
    "times": GroupValue,
}
_ALWAYS_TRUE = ("element", "permutation", "map", "group", "subgroup", "set", "coset", "quotient", "times")


def as_a_group(found: Value, scope: Scope) -> GroupValue:
    found = as_group(scope, found) if isinstance(found, Subset) else found
    if not isinstance(found, GroupValue):
        raise wrong_kinds("group", [found], "a group")
    return found


def placed_in(where: GroupValue, found: Value, scope: Scope) -> Value:
    return found if where is scope.group else said_to_be_in(where, found)


def described(noun: Noun, scope: Scope) -> Value:
    """Return the thing that is named, once every word about it has proved true."""
    noun.require_only("apposition", "of")
    named, head = noun.slots["apposition"].children[0], noun.head.text
    if where := noun.slot("of"):
        return within(named, where, scope, lambda _, inner: described(noun.without("of"), inner))
    is_of_units = "multiplicative" in noun.adjectives and head == "group"
    found = value(named, scope.free() if is_of_units else scope)
    if isinstance(found, GroupValue) and found.names.is_additive and is_of_units:
        found = placed(scope, leaves.units(scope, found))
    if isinstance(found, Subset) and _KINDS.get(head) is GroupValue:
        found = as_group(scope, found)
    is_coset = (
        bool(found.coset)
        if isinstance(found, Subset)
        else isinstance(found, GroupValue)
        or bool(isinstance(found, Element) and found.parent and found.parent.top.above)
    )
    fits = is_coset if head == "coset" else isinstance(found, _KINDS.get(head, ()))
    if isinstance(found, Subset) and head == "element" and found.coset:
        fits = True  # It is an element of the quotient.
    if not fits or (head == "quotient" and not getattr(found, "above", None)):
        message = f"{shorten(found.label)} is {kind_of(found)}, and no {head.replace('_', ' ')}."
        raise PermcalcError("wrong_kind" if not fits else "out_of_place", message, named.span)
    if head == "subgroup" and isinstance(found, GroupValue) and scope.group and scope.is_stated:
        found = inside(scope.group, found, scope.work)
    tests = [Node("ADJECTIVE", text=each) for each in noun.adjectives if not _is_settled(each, found, named)]
    if head not in _ALWAYS_TRUE and noun.head.label != "JOINING":
        head_node = next(each for each in noun.node.children if each.label not in ("DETERMINER", "ADJECTIVE"))
        tests.append(branch("being", branch("noun", head_node)))
    require_true(found, [*tests, *noun.conditions], scope)
    return found


def _is_settled(adjective: str, found: Value, named: Node) -> bool:
    """Check the adjectives that say how a thing is written, and say whether this is one."""
    if adjective in ("left", "right") and isinstance(found, Subset | Element):
        coset = found.coset if isinstance(found, Subset) else None
        is_true, noun = coset is None or coset[2] == adjective or found.names.is_additive, "coset"
    elif adjective in _FAMILIES and isinstance(found, GroupValue):
        is_true, noun = _FAMILIES[adjective](found), "group"
    else:
        return False
    if not is_true:
        raise PermcalcError("out_of_place", f"{shorten(found.label)} is no {adjective} {noun}.", named.span)
    return True


def require_true(found: Value, tests: Sequence[Node], scope: Scope) -> None:
    """Every word is a claim, and is checked."""
    if not tests:
        return
    here = replace(scope, bound={**scope.bound, "it": found}, bond="beside" if scope.group else "free")
    for test in tests:
        claim = value(branch("holds", Node("NAME", text="it"), test), here)
        require_holding(claim)


def require_holding(claim: Value) -> None:
    if not (isinstance(claim, Truth) and claim.holds):
        why = f" {claim.why}" if isinstance(claim, Truth) and claim.why else ""
        raise PermcalcError("out_of_place", f"The text takes it that {claim}, which is untrue.{why}")


def known_by_order(noun: Noun, scope: Scope) -> OfOrder | None:
    """Of “a group of order 20”, only its order is known."""
    is_bare = noun.head.text == "group" and not noun.is_plural and set(noun.adjectives) <= {"finite"}
    if not is_bare or noun.without("apposition").slots or len(noun.conditions) != 1 or scope.is_stated:
        return None
    if conditions.measures(noun.conditions[0]) != ("order", ""):
        return None
    order = conditions.of_measure(noun.conditions[0], scope).number
    return OfOrder(order, label=f"a group of order {order}")


def units_of(noun: Noun, scope: Scope) -> GroupValue:
    """Return U(n), for a noun that goes on “mod n”, “of Zn” or “in Zn”."""
    noun.require_only("modulo", "of")
    if len(noun.slots) > 1:
        raise does_not_apply("mod", "this", noun.slots["modulo"])
    if modulus := noun.slot("modulo"):
        return leaves.named(scope, f"U({modulus.text})")
    found = group(where, scope.free()) if (where := noun.slot("of")) else scope.required_home()
    return leaves.units(scope, found) if found.names.is_additive else _already_of_units(found, noun)


def _already_of_units(found: GroupValue, noun: Noun) -> GroupValue:
    if not found.names.is_arithmetic or found.parent:
        raise does_not_apply(noun.head.text, found.label, noun.node)
    return found


def named_in_words(noun: Noun, scope: Scope) -> Value | None:
    head, adjectives, modulus = noun.head.text, set(noun.adjectives) - {"finite"}, noun.slot("modulo")
    if noun.conditions and head != "group":
        return None
    if head == "unit" and noun.is_plural and not adjectives:
        return units_of(noun, scope)
    if head == "element" and modulus and noun.is_plural and not adjectives and len(noun.slots) == 1:
        return placed(scope, leaves.named(scope, f"Z{modulus.text}"))
    if head != "group" or noun.is_plural or len(adjectives) != 1 or (scope.is_stated and adjectives == {"cyclic"}):
        return None
    name = _family_name(adjectives.pop(), noun, scope)
    return placed(scope, leaves.named(scope, name) if isinstance(name, str) else name) if name else None


def _family_name(family: str, noun: Noun, scope: Scope) -> str | GroupValue | None:
    degree, of = noun.slot("degree"), noun.slot("of")
    orders = [each for each in noun.conditions if conditions.measures(each) == ("order", "")]
    order = conditions.of_measure(orders[0], scope).number if orders and len(noun.conditions) == 1 else None
    if len(noun.slots) + len(noun.conditions) > 1:
        return None
    if degree and family in ("symmetric", "alternating"):
        return f"{family[0].upper()}{degree.text}"
    if family == "dihedral" and order and order % 2 == 0:
        return scope.names.group_name(f"D{order // 2}")
    if family == "quaternion" and (order or not (noun.slots or noun.conditions)):
        return f"Q{order or 8}"
    if family == "cyclic" and order:
        return f"Z{order}"
    if (
        family in ("multiplicative", "additive")
        and of
        and of.label == "noun"
        and "nonzero" in (inner := Noun.of(of)).adjectives
    ):
        found = units_of(inner, scope)
        if family == "additive" or not is_prime(found.order + 1) or found.label != f"U({found.order + 1})":
            raise PermcalcError("not_a_group", "The residues other than 0 form a group only mod a prime.", of.span)
        return found if inner.adjectives == ("nonzero",) and not inner.conditions else None
    if family == "multiplicative" and (of or noun.slot("modulo")):
        return units_of(noun, scope)
    if family == "additive" and of and (found := group(of, scope.free())).names.is_additive:
        return found
    return None


def least_degree(before: Node, name: Node, claim: Node, scope: Scope) -> Value:
    family, has = claim.children[0], claim.children[-1]
    noun = Noun.of(has.children[0]) if has.label == "have" and has.children[0].label == "noun" else None
    if (
        before.words("ADJECTIVE") != ["smallest"]
        or name.text != "n"
        or family.text[:1] not in ("S", "A")
        or not (noun and replace(noun, conditions=()).is_plain("element", "permutation") and noun.determiner == "a")
        or noun.slots
        or list(map(conditions.measures, noun.conditions)) != [("order", "")]
        or (order := numeral(noun.conditions[0].children[-1])) is None
    ):
        hint = "For example: the least n such that Sn has an element of order 20."
        raise PermcalcError("not_notation", "Only a least n for an element's order is found.", claim.span, hint)
    return perform(
        "least_degree", scope, [Word(str(order), label=str(order)), Word(family.text[0], label=family.text[0])]
    )
