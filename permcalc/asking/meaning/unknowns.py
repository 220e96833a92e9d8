"""Phrases with a letter of their own: “all x such that …”, and sets that are given by a condition or a formula."""

from __future__ import annotations

from dataclasses import replace

from permcalc.algebra.permutation import IDENTITY
from permcalc.asking.meaning import conditions, descriptions
from permcalc.asking.meaning.evaluator import is_free, meaning, text_of, value
from permcalc.asking.meaning.inclusion import members_of
from permcalc.asking.meaning.nouns import answered, listed
from permcalc.asking.meaning.phrase import Noun
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.values import Element, GroupValue, Listing, Subset, Value, home_of, subset
from permcalc.asking.operations.table import perform, wrong_kinds
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError


@meaning("unknown")
def _unknown(node: Node, scope: Scope) -> Value:
    """All x in G such that a claim holds, or the least n for which Sₙ has something."""
    at = next(at for at, each in enumerate(node.children) if each.label == "NAME")
    before, (name, *where, claim) = node.having(*node.children[:at]), node.children[at:]
    if any(each.label == "FAMILY" for each in claim.walk()):
        return descriptions.least_degree(before, name, claim, scope)
    if (
        set(before.words("ADJECTIVE")) - {"positive"} == {"smallest"}
        and not where
        and (base := _base_of(claim, name, scope))
    ):
        return perform("order", scope, [base])
    if before.find("NOUN") or not is_free(name, scope):
        raise PermcalcError("wrong_kind", f"{name.text} cannot be the unknown here.", name.span)
    parts = [*before.children, Node("NOUN", text="element", is_plural=before.words("DETERMINER") != ["a"])]
    parts += [branch("apposition", name), branch("satisfies", claim), *(branch("in", each) for each in where)]
    return answered(branch("noun", *parts), scope)


def _base_of(claim: Node, exponent: Node, scope: Scope) -> Element | None:
    """Return the g of gⁿ = e."""
    power = claim.children[0]
    if power.label != "power" or power.children[1].text.strip("^{} ") != exponent.text:
        return None
    base, said = value(power.children[0], scope), claim.children[-1]
    if said.label == "being" and said.children[0].words("FUNCTION") == ["identity"] and isinstance(base, Element):
        result: Value = replace(base, member=IDENTITY)
    elif claim.words("SIGN") == ["="]:
        result = value(said, scope)
    else:
        return None
    is_identity = isinstance(result, Element) and result.member == IDENTITY
    return base if isinstance(base, Element) and is_identity and not base.names.is_additive else None


@meaning("images")
def _images(node: Node, scope: Scope) -> Value:
    """{x² : x ∈ G} has what a formula gives for each member."""
    formula, name, among = node.children
    found = value(among, scope)
    inner = scope.beside(found if isinstance(found, GroupValue) else found.parent or scope.group)
    if not isinstance(found, GroupValue | Subset) or not is_free(name, inner):
        raise wrong_kinds("set", [found], "a new letter for the members of a group or a set")
    members, images = members_of(scope, found), []
    scope.work.spend(len(members) * 50)
    for each in members:
        operations, bound = (
            scope.work.operations,
            {**scope.bound, name.text: Element(each, found.names, label=name.text, parent=inner.group)},
        )
        images.append(value(formula, replace(inner, bound=bound)))
        scope.work.operations = operations
    elements = [each for each in images if isinstance(each, Element)]
    if len(elements) < len(images) or not elements:
        raise wrong_kinds("set", images[:1], "a formula for members")
    made, home = subset((each.member for each in elements), elements[0].names), home_of(elements[0])
    return replace(
        made,
        label=f"{{{text_of(formula, scope)} : {name.text} ∈ {found}}}",
        operation="images_of",
        operands=[found],
        parent=home and home.top,
    )


@meaning("builder")
def _builder(node: Node, scope: Scope) -> Value:
    name, among, *claims = node.children
    found = listed(Noun.of(among), scope) if among.label == "noun" else value(among, scope)
    if not is_free(name, scope.beside(found.parent or scope.group)):
        raise PermcalcError("out_of_place", f"{name.text} means something already. Choose another letter.", name.span)
    if not all(any(name.text in x.text for x in each.walk() if x.label in ("NAME", "POWER")) for each in claims):
        raise PermcalcError("not_notation", f"This condition does not speak of {name.text}.", node.span)
    tests = [branch("satisfies", each) for each in claims]
    if isinstance(found, GroupValue):
        noun = Noun.of(branch("noun", Node("NOUN", text="element", is_plural=True), branch("of", among), *tests))
        found = listed(replace(noun, letter=name.text), scope)
    elif isinstance(found, Subset | Listing):
        found = conditions.those(found, tests, name.text, scope, 0)
    else:
        raise wrong_kinds("set", [found], "a group, a set or a list")
    return replace(found, label=found.label if found.label[0] == "{" else f"set of {found}", is_plural=False)
