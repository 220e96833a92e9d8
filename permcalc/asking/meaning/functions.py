"""Functions, in words or as calls: “the centre of G” and Z(G)."""

from __future__ import annotations

from dataclasses import replace

from permcalc import limits
from permcalc.asking.meaning import colourings, conditions, leaves, nouns
from permcalc.asking.meaning.attachment import RELATIVE
from permcalc.asking.meaning.evaluator import (
    argument,
    group,
    is_defined,
    meaning,
    side_by_side,
    text_of,
    unnamed_group,
    value,
    within,
)
from permcalc.asking.meaning.inclusion import placed
from permcalc.asking.meaning.phrase import Noun, does_not_apply
from permcalc.asking.meaning.scope import Scope
from permcalc.asking.meaning.symbols import applied, measured
from permcalc.asking.meaning.values import Element, GroupValue, Listing, Number, Subset, Value, Word, are_same
from permcalc.asking.operations.table import perform, wrong_kinds
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError

# Their operand is a group for its own sake, which need not lie in the one that the question is set in.
_OF_ANY_GROUP = {"aut", "inn", "out", "structure"}
# Without an operand, these are of the group that the question is set in.
_OF_THE_GROUP = {"centre", "derived", "exponent", "identity", "class_equation", "derived_series", "abelianization"}
_OF_THE_GROUP |= {"invariant_factors", "elementary_divisors", "composition_factors", "aut", "inn", "structure"}
_OF_THE_GROUP |= {"generating_set", "table", "addition_table", "multiplication_table", "graph", "lattice"}
_OF_THE_GROUP |= {"presentation", "composition_series", "torsion", "free_rank"}
EXAMPLES = {"composition_series", "presentation", "generating_set", "representative"}
_A_ROW = 100  # members, which cost about as much as one row of a list
_SPELLINGS = {"derived": "derived subgroup", "cardinality": "size", "aut": "automorphism group"}
_WITH_THEIR_NAME = {"inverse": "raised", "square": "raised", "cube": "raised"}
_WITH_THEIR_NAME |= {"invariant_factors": "invariants", "elementary_divisors": "invariants"}


def function_of(name: str, operand: Node | None, scope: Scope) -> Value:
    if operand is None:
        return _without_operand(name, scope)
    if name in ("image", "preimage") and (f := the_map(scope)) and not any(each == f for each in operand.walk()):
        return applied(branch("apply" if name == "image" else name, f, operand), scope)
    if name in ("stabilizer", "orbit"):
        return perform(name, scope, [nouns.point_in(operand, scope)])
    if name in ("symmetries", "rotations"):
        return _of_a_shape(name, operand, scope)
    if name in ("order", "cardinality"):
        return _order(name, operand, scope)
    if operand.label == "noun" and operand.words("DETERMINER") == ["each"]:
        return _for_each(name, nouns.listed(Noun.of(operand), scope), scope)
    inner = scope.beside(scope.group) if name in RELATIVE else scope.free() if name in _OF_ANY_GROUP else scope
    return _performed(name, scope, argument(operand, inner))


def _for_each(name: str, among: Value, scope: Scope) -> Value:
    """Return a row for each of some things, with a function's value."""
    if not isinstance(among, Subset | Listing) or not among.is_plural:
        raise wrong_kinds(name, [among], "each of several things")
    every, rows = conditions.candidates(among, scope), []
    scope.work.spend(len(every) * _A_ROW)
    inner = scope.beside(among.parent or scope.group)
    for each in every[: limits.LISTING_ITEMS]:
        operations, label = scope.work.operations, conditions.written(each)
        found = function_of(name, Node("NAME", text="it"), replace(inner, bound={"it": replace(each, label=label)}))
        rows.append(Word(f"{label}: {found.text}"))
        scope.work.operations = operations
    words = _SPELLINGS.get(name, name.replace("_", " "))
    label = f"{words} of each of the {among}"
    return Listing(
        rows,
        len(every),
        sign="; ",
        label=label,
        operation="for_each",
        operands=[among],
        place=among.place,
        names_its_place=among.names_its_place,
    )


def _cycle_types(operand: Node | None, scope: Scope) -> Value:
    noun = Noun.of(operand) if operand and operand.label == "noun" and not operand.find("apposition") else None
    found = nouns.listed(noun, scope) if noun else value(operand, scope) if operand else unnamed_group(scope)
    if isinstance(found, Element):
        return perform("cycle_type", scope, [found])
    return replace(
        perform("cycle_types", scope, [found]), names_its_place=found is scope.group or found.names_its_place
    )


def _performed(name: str, scope: Scope, operand: Value) -> Value:
    if name in ("square", "cube") and isinstance(operand, Element) and operand.names.is_additive:
        raise leaves.power_of_a_residue()
    if name in _WITH_THEIR_NAME:
        words = name.replace("_", " ")
        return perform(_WITH_THEIR_NAME[name], scope, [operand, Word(words, label=words)])
    found = perform(name, scope, [operand])
    if name in _OF_ANY_GROUP and scope.group and isinstance(operand, GroupValue):
        placed(scope.free(), operand)
    return found


def the_map(scope: Scope) -> Node | None:
    maps = [each for each, tree in scope.work.setting.definitions.items() if tree.label == "map"]
    return Node("NAME", text=maps[0]) if len(maps) == 1 else None


def _without_operand(name: str, scope: Scope) -> Value:
    if name in ("kernel", "image") and (f := the_map(scope)):
        return function_of(name, f, scope)
    if name not in _OF_THE_GROUP:
        raise PermcalcError("wrong_kind", f"Say of what this is the {name.replace('_', ' ')}.")
    return _performed(name, scope, unnamed_group(scope))


def _of_a_shape(name: str, shape: Node, scope: Scope) -> Value:
    if shape.label != "shape":
        raise PermcalcError("wrong_kind", "This takes a regular polygon or solid.", shape.span)
    motion = "rotation" if name == "rotations" else "both"
    if name == "symmetries" and colourings.is_solid(shape):
        motion = colourings.either_motion(scope)
    return placed(scope, colourings.symmetries(shape, motion, scope))


def _order(name: str, operand: Node, scope: Scope) -> Value:
    noun = Noun.of(operand) if operand.label == "noun" else None
    if name == "order" and noun and noun.is_plural and noun.is_plain("element", "permutation"):
        return nouns.on_its_group(noun, scope, lambda whole, inner: perform("each_order", inner, [whole]))
    if name == "cardinality" and any(each.text.endswith("_series") for each in operand.walk()):
        raise PermcalcError("not_notation", "A series is not measured here.", hint="Ask for the series itself.")
    if noun and noun.determiner == "each":
        found = nouns.listed(noun, scope)
        if name != "order" and not isinstance(found, Listing):
            raise wrong_kinds(name, [found], "groups or sets")
        if isinstance(found, Listing) and found.operation in ("subgroups", "those", "classes"):
            return _for_each(name, found, scope)
        return perform("each_order" if isinstance(found, GroupValue) else name, scope, [found])
    if operand.label == "LITERAL":
        found = argument(operand, scope)
        if name == "cardinality" and isinstance(found, Element):
            if len(found.member.cycle_type()) != 1:
                raise PermcalcError("wrong_kind", f"{found} is no single cycle, so it has no length.", operand.span)
            name = "order"
        return perform(name, scope, [found])
    return measured(name, operand, scope)


def _orders(adjectives: set[str], name: str, operand: Node | None, scope: Scope) -> Value:
    """Return the orders or sizes that occur, or the largest or the smallest of them."""
    is_largest = name == "order" and "largest" in adjectives
    noun = Noun.of(operand) if operand and operand.label == "noun" else None
    if name == "order" and "smallest" not in adjectives:
        operation = "largest_order" if is_largest else "orders"
        if operand is None:
            return perform(operation, scope, [unnamed_group(scope)])
        if noun and noun.is_plain("element", "permutation"):
            return nouns.on_its_group(noun, scope, lambda whole, inner: perform(operation, inner, [whole]))
    if (noun is None or noun.apposition) and not (operand and operand.label == "builder"):
        raise wrong_kinds(name, [value(operand, scope)] if operand else [], "a kind of thing, such as “subgroups of G”")
    assert operand
    found = perform("possible", scope, [nouns.listed(noun, scope) if noun else value(operand, scope), Word(name)])
    extreme = next((each for each in ("largest", "smallest") if each in adjectives), None)
    return perform("extreme", scope, [found, Word(extreme)]) if extreme else found


@meaning("function")
def _function(node: Node, scope: Scope) -> Value:
    at = next(at for at, each in enumerate(node.children) if each.label == "FUNCTION")
    word, operands, adjectives = node.children[at], node.children[at + 1 :], set(node.words("ADJECTIVE"))
    name, operand = word.text, operands[0] if operands else None
    require_article(node)
    if name in EXAMPLES and node.words("DETERMINER") == ["all"]:
        raise only_an_example(name, node)
    if len(operands) == 2:
        if name in ("image", "preimage"):
            return applied(branch("apply" if name == "image" else name, *operands[::-1]), scope)
        if name not in ("stabilizer", "fixed_points"):
            raise does_not_apply("under", name, operands[1])
        return within(node.having(*node.children[:-1]), operands[1], scope)
    if adjectives in ({"multiplicative"}, {"additive"}) and name in ("order", "inverse") and operand:
        return _in_arithmetic(name, operand, adjectives == {"additive"}, scope)
    is_of_each = bool(operand and operand.words("DETERMINER") == ["each"])
    if (
        name == "cycle_type"
        and (word.is_plural or adjectives)
        and adjectives <= {"possible", "distinct"}
        and not is_of_each
    ):
        return _cycle_types(operand, scope)
    if name in ("order", "cardinality") and adjectives - {"distinct", "possible"} in (set(), {"largest"}, {"smallest"}):
        if adjectives:
            return _orders(adjectives, name, operand, scope)
    elif adjectives:
        raise does_not_apply(min(adjectives), name, node)
    found = function_of(name, operand, scope)
    if word.is_plural and isinstance(found, Number) and found.operation == "order_of_each":
        return perform("sizes", scope, found.operands)
    if word.is_plural and name == "order" and isinstance(found, Number) and found.operation != "element_order":
        # “The orders of the symmetries” are those of the group's members.
        is_of_members = operand and operand.label in ("noun", "function") and found.operands[0].operation == "group"
        if not is_of_members:
            raise wrong_kinds(name, found.operands, "several things, for several orders")
        return perform("each_order", scope, found.operands)
    return found


def only_an_example(name: str, node: Node) -> PermcalcError:
    return PermcalcError("wrong_kind", f"Only one {name.replace('_', ' ')} is found here, and not all.", node.span)


def require_article(node: Node) -> None:
    for each in node.children:
        if each.label == "DETERMINER" and each.text not in ("the", "all", "a"):
            raise does_not_apply(each.text, "this", each)


def _in_arithmetic(name: str, operand: Node, is_additive: bool, scope: Scope) -> Value:
    """The multiplicative order of 7 mod 20, or in Z20, is its order in U(20)."""
    if operand.label == "modulo":
        operand, where = operand.children[0], leaves.named(scope, f"Z{operand.children[1].text}")
    else:
        where = scope.required_home()
    if not is_additive and where.names.is_additive:
        where = leaves.units(scope, where)
    if where.names.is_additive != is_additive:
        raise PermcalcError("out_of_place", f"{where} is not written with +.")
    found = function_of(name, operand, Scope(scope.work).inside(where))
    return replace(found, label=f"{found} in {where}", short=found.label, names_its_place=True, place=scope.group)


@meaning("named_function")
def _named_function(node: Node, scope: Scope) -> Value:
    *_, word, name, operand = node.children
    if is_defined(name.text, scope) or not name.text[0].isupper():
        raise PermcalcError("out_of_place", f"{name.text} cannot be a new name for this.", name.span)
    return function_of(word.text, operand, scope)


@meaning("titled")
def _titled(node: Node, scope: Scope) -> Value:
    """“The index [G : H]” and “the centre Z(G) of G” say twice what they are."""
    require_article(node)
    _, word, symbols, *operand = node.children
    names = {
        "size": ("order", "cardinality"),
        "index": ("index",),
        "primed": ("derived",),
        "call": symbols.words("CALL"),
    }
    if word.text not in names.get(symbols.label, ()):
        raise PermcalcError("not_notation", "A word such as “of” is missing before this.", symbols.span)
    found = value(symbols, scope)
    if operand and not are_same(found, function_of(word.text, operand[0], scope)):
        raise PermcalcError("out_of_place", f"{found} is not that of what follows.", operand[0].span)
    return found


@meaning("call")
def _call(node: Node, scope: Scope) -> Value:
    word, *operands = node.children
    if place := node.find("place"):
        operands.remove(place)
        return within(node.having(word, *operands), place.children[0], scope if scope.is_said else scope.free())
    name, _, k = word.text.partition(" ")
    if name == "units":
        return placed(scope, perform("units", scope, [Word(k, label=k), nouns.point_in(operands[0], scope)]))
    if name == "homomorphisms":
        if len(operands) != 2:
            raise PermcalcError("not_notation", "Hom takes two groups, as in Hom(Z4, Z6).")
        return perform(name, scope, [*(group(each, scope.free()) for each in operands), *[Word("")] * 3])
    operand = operands[0]
    if operands[1:] and all(each.label == "LITERAL" for each in operands) and "," not in _between(operands, scope):
        operand = branch("product", *operands)
    elif operands[1:]:
        # The call's brackets are a tuple's too.
        inner = text_of(node, scope)
        operand = Node("tuple", tuple(operands), span=(node.span[0] + inner.index("("), node.span[1]))
    return function_of(name, operand, scope)


def _between(operands: list[Node], scope: Scope) -> str:
    return scope.work.text[operands[0].span[1] : operands[1].span[0]]


@meaning("joining")
def _joining(node: Node, scope: Scope) -> Value:
    word, *operands = node.children
    parts = operands[0].children if operands[0].label == "several" else operands
    are_names = word.text in ("product", "sum") and all(each.label == "GROUP" for each in parts)
    options = {"with the direct product": True, "with the products of their members": False}
    if word.text == "times" or (are_names and scope.work.choose("product", options)):
        return perform("times", scope, [value(each, scope.free()) for each in parts])
    if word.text == "internal_product":
        raise PermcalcError("not_notation", "Ask whether a group is the internal direct product of two subgroups.")
    found, scope = side_by_side(parts, scope)
    if word.text == "product" and scope.names.is_additive and not isinstance(found[0], Number):
        raise leaves.product_of_residues()
    return perform(word.text, scope, found)


@meaning("classify")
def _classify(node: Node, scope: Scope) -> Value:
    for each in node.children:
        if each.label == "RELATED" and each.text != "isomorphic":
            raise does_not_apply(each.text, "this question", each)
    parts = [each for each in node.children if each.label != "RELATED"]
    if parts[1:]:
        kind = parts.pop(0 if parts[0].label == "noun" and not parts[0].find("of", "apposition", "measure") else -1)
        if (
            kind.words("NOUN") in (["permutation"], ["element"])
            and len(kind.children) == 1
            and parts[0] is node.children[-1]
        ):
            return value(branch("noun", *kind.children, branch("apposition", parts[0])), scope)
        if kind.words("NOUN") != ["group"] or set(kind.words("ADJECTIVE")) - {"familiar"}:
            raise PermcalcError("not_notation", "Ask which group this is isomorphic to.", kind.span)
    if (
        parts[0].words("NOUN") == ["quotient"]
        and Noun.of(parts[0]).is_plural
        and not parts[0].find("up_to_isomorphism")
    ):
        parts[0] = parts[0].having(*parts[0].children, Node("up_to_isomorphism"))
    found = value(parts[0], scope.free())
    if isinstance(found, Listing) and found.is_plural and found.parent and found.operation != "types":
        return replace(perform("types", scope, [found]), is_plural=True)
    if found.operation in ("types", "groups", "images", "structure", "cyclic_factors"):
        return found
    return _performed("structure", scope, found)
