"""What one reading of a text sets up: its definitions, its conventions, what it assumes, and its question."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from permcalc import limits
from permcalc.algebra.compose import Compose
from permcalc.algebra.naming import Dihedral
from permcalc.asking.meaning.attachment import settled, symmetric_on
from permcalc.asking.meaning.dihedral import dihedral_convention, is_dihedral, orders_stated
from permcalc.asking.reading.tree import Node, branch
from permcalc.errors import PermcalcError, Span

_USUAL_LETTERS = {"rotation": "r", "reflection": "s"}
_PLACING = ("∈", "≤", "⊆", "<")
# All that may stand in a sentence which gives a letter its order, and nothing else about its group.
_OF_A_GENERATOR = {"assumption", "described", "equation", "holds", "being", "noun", "apposition", "of", "in", "measure"}
_OF_A_GENERATOR |= {"size", "call", "function", "generated", "relation", "within", "satisfies"}
_OF_A_GENERATOR |= {"DETERMINER", "NAME", "NUMBER", "GROUP"}
_ITS_WORDS = {"order", "cyclic", "finite", "group", "element", "generated_by", "="}


class Cyclic(NamedTuple):
    letter: str
    order: int
    name: str | None  # of the group that it generates


@dataclass
class Setting:
    definitions: dict[str, Node] = field(default_factory=dict)
    assumptions: list[Node] = field(default_factory=list)
    paintings: list[Node] = field(default_factory=list)  # what is said of the colourings that the question counts
    within: Node | None = None  # the group of an opening “In G”
    cyclic: Cyclic | None = None
    question: Node | None = None
    may_solve: bool = True  # as an equation that stands alone may be, and one after “is” may not
    compose: Compose | None = None
    dihedral: Dihedral | None = None
    is_of_a_cube: bool = False
    _last_map: str | None = None
    _listed: Node | None = None  # a group that the text has spelt out
    _letters: dict[str, Node] = field(default_factory=dict)  # the text's own, for a rotation and a reflection
    _has_a_dihedral_group: bool = False  # whose members r and s are

    @classmethod
    def of(cls, sentences: Iterable[Node], is_whole: bool = True) -> Setting:
        """Where the sentences are not a whole text, a map's rule may be still to come."""
        found, parts = cls(), [each for sentence in sentences for each in sentence.children]
        has_group = any(x.label == "GROUP" for each in parts if each.label != "question" for x in each.walk())
        leaves = [each for part in parts for each in part.walk() if not each.children]
        found._has_a_dihedral_group = any(map(is_dihedral, leaves))
        for part in parts:
            if not (found._takes_a_generator(part, has_group) or part.label in ("PARTS", "cases", "PREMISE")):
                found._take(part)
        for name, tree in found.definitions.items():
            if is_whole and tree.label == "map" and not tree.find("arrow", "image", "kernel_rule"):
                hint = "Give the images of generators, as in f: Z15 -> Z5, 1 -> 1."
                raise PermcalcError("bad_arrow", f"The map {name} has no rule.", tree.span, hint)
        if found.question is None and found._last_map:
            found.question = branch("checked", found.definitions[found._last_map].children[0])
        if found.paintings and found.question and not any(x.label == "colourings" for x in found.question.walk()):
            raise PermcalcError(
                "out_of_place", "This is said of colourings, but none are counted.", found.paintings[0].span
            )
        trees = [*found.definitions.values(), *filter(None, [found.question])]
        if found._listed and not any(each.label == "GROUP" for tree in trees for each in tree.walk()):
            found.within = found.within or found._listed
        # “Let G be a group” is for the parts that ask for proofs.
        for name in [name for name, tree in found.definitions.items() if _is_any_group(tree) and found.question]:
            if sum(each.text == name for each in leaves) == 1:
                del found.definitions[name]
        found.is_of_a_cube = any(each.text in ("Rubik", "Pocket") for each in leaves)
        found.dihedral = dihedral_convention(parts)
        if found._letters and is_whole:
            found._with_own_letters(leaves)
        return found

    @property
    def names(self) -> list[str]:
        return [*self.definitions, *filter(None, (self.cyclic.name, self.cyclic.letter) if self.cyclic else ())]

    def with_each_convention(self) -> list[Setting]:
        """A text with both “D8” and “the dihedral group of order 8” may mean one group by them."""
        nodes = [x for tree in (*self.definitions.values(), self.question, self.within) if tree for x in tree.walk()]
        orders = {n for each in nodes if "dihedral" in each.words("ADJECTIVE") for n in orders_stated(each)}
        is_doubtful = not self.dihedral and any(is_dihedral(each) and int(each.text[1:]) in orders for each in nodes)
        return [self, replace(self, dihedral="order")] if is_doubtful else [self]

    def _take(self, part: Node) -> None:
        match part.label:
            case "question":
                if self.question:
                    raise one_at_a_time(part.span)
                asked = part.children[-1]
                self.question = self._without_definitions(asked)
                self.may_solve = bool(part.find("SOLVE")) or part.span[0] == asked.span[0]
            case "DIRECTION":
                if self.compose not in (None, part.text):
                    raise PermcalcError("out_of_place", "This text gives both orders of products.", part.span)
                self.compose = "ltr" if part.text == "ltr" else "rtl"
            case "setting":
                self._set_in(part)
            case "map":
                self._without_definitions(part)
            case "lettered":
                self._take_letter(part)
            case "named_turn":
                self._take_described(part.having(part.children[0], branch("turn", *part.children[1:])))
            case "painting":
                self.paintings.append(part)
            case "arrow":
                self._add_rule(self._last_map, part)
            case "described":
                self._take_described(part)
            case _:
                self._assume(part.children[0])

    def _set_in(self, part: Node) -> None:
        noun = part.children[0].children[0] if part.children[0].label == "within" else part.children[0]
        named = noun.find("apposition") if noun.label == "noun" and noun.words("NOUN") != ["group"] else None
        if named and named.children[0].label == "naming" and noun.words("NOUN") != ["subgroup"]:
            # “Consider the permutation σ = (12)” names no group to work in.
            name, body = named.children[0].children
            thing = noun.having(*(each.having(body) if each is named else each for each in noun.children))
            self.define(
                name,
                thing if noun is part.children[0] else part.children[0].having(thing, part.children[0].children[1]),
            )
            return
        group, points = self._without_definitions(part.children[0]), part.find("POINTS")
        if self.within:
            raise PermcalcError("not_notation", "This names a second group to work in.", part.span)
        self.within = branch("within", group, symmetric_on(points)) if points else group

    def _take_described(self, part: Node) -> None:
        """In “let H = <2> be a subgroup of Z12”, the noun describes what is defined."""
        equations = [each for each in part.children if each.label == "equation"]
        said = next((each for each in part.children if each.label not in ("equation", "NUMBER")), None)
        if said is None:
            raise PermcalcError("wrong_kind", "This points to an equation, where a description is wanted.", part.span)
        if said.label == "declared":
            said = _as_a_description(said, equations)
        if any(int(each[:99]) != len(equations) for each in part.words("NUMBER")):
            raise PermcalcError("not_notation", "This describes another number of things than it defines.", part.span)
        if len(equations) == 1 and any(each.is_plural for each in said.children) and said.label == "noun":
            raise PermcalcError("not_notation", "This describes several things, but one is defined.", said.span)
        singular = [
            replace(each, is_plural=False) for each in said.children if each.label != "DETERMINER" or each.text != "all"
        ]
        for each in equations:
            if (defined := _definition_in(each)) is None:
                raise PermcalcError("not_notation", "This defines no name.", each.span)
            name, body = defined
            if said.words("NOUN") == ["group"] and said.words("ADJECTIVE") == ["quaternion"] and body.label == "set":
                known = Node("GROUP", text="Q8", span=said.span)
                self.define(known, body)
                if name != known:
                    self.define(name, known)
            elif said.label == "inside":
                self.define(name, settled(branch("within", body, said.children[0])))
            elif said.label == "noun":
                self.define(name, settled(branch("noun", *singular, branch("apposition", body))))
            else:
                self.define(name, body)
                self.assumptions.append(
                    branch("holds", name, said if said.label in ("turn", "measure") else branch("being", said))
                )

    def _take_letter(self, part: Node) -> None:
        """Take “a rotation u of order 12”, which gives the text's dihedral group a letter of its own."""
        kind, name = part.words("TURN")[0], [each for each in part.children if each.label == "NAME"][-1]
        if set(part.words("RELATION")) - {"generated_by"} or kind in self._letters or name.text in self.definitions:
            raise PermcalcError(
                "not_notation", "A dihedral group has one letter for a rotation, and one for a reflection.", part.span
            )
        self._letters[kind] = part.having(*(each for each in part.children if each.label == "measure"), name)

    def _with_own_letters(self, leaves: list[Node]) -> None:
        """Any rotation that generates them all, with any reflection, is as good as r and s."""
        named = list(dict.fromkeys(filter(is_dihedral, leaves)))
        if len(named) != 1:
            raise PermcalcError("missing_parameter", "Name one dihedral group, whose letters these are.")
        letters = [Node("NAME", text=each) for each in _USUAL_LETTERS.values()]
        for kind, said in self._letters.items():
            *measures, name = said.children
            if len(self._letters) == 1 and name.text != _USUAL_LETTERS[kind]:
                # One rotation by itself could be any, and need not generate them all.
                self.define(name, branch("noun", Node("DETERMINER", text="a"), Node("NOUN", text=kind), *measures))
                continue
            letters[kind == "reflection"] = name
            self.assumptions += (branch("holds", name, each) for each in measures)
            for turns in orders_stated(said) if kind == "rotation" and len(self._letters) == 2 else ():
                conventions: dict[int, Dihedral] = {turns: "sides", 2 * turns: "order"}
                self.dihedral = conventions.get(int(named[0].text[1:]), self.dihedral)
        if not (self.within or any(named[0] in each.walk() for each in self.definitions.values())):
            self.within = named[0]
        if [each.text for each in letters] != [*_USUAL_LETTERS.values()]:
            self.define(named[0], branch("relettered", named[0], *letters))

    def _assume(self, claim: Node) -> None:
        subject = claim.children[0]
        if claim.label == "holds" and subject.label == "naming" and claim.children[1].label == "being":
            raise PermcalcError("not_notation", "This describes what it defines.", claim.span)
        while claim.label in ("within", "under") and subject.label in ("within", "under", "holds", "equation"):
            subject = subject.children[0]
        said = claim.children[-1]
        if claim.label == "equation" and claim.words("SIGN") == ["=", "="] and subject.label == "NAME":
            self.define(subject, claim.children[2])
            self.assumptions.append(claim.having(subject, *claim.children[3:]))
        elif said.label == "being" and subject.label == "within" and subject.children[0].label == "NAME":
            self.define(subject.children[0], settled(subject.having(said.children[0], subject.children[1])))
        elif (
            claim.label == "holds"
            and said.label == "turn"
            and subject.label == "NAME"
            and subject.text not in self.definitions
        ):
            self._take_letter(said.having(*said.children, subject))
        elif self._gives_a_kernel(claim):
            self._add_rule(subject.children[1].text, branch("kernel_rule", *subject.children, said))
        elif (defined := _definition_in(claim)) and not (
            claim.label == "holds" and defined[0].text in self.definitions
        ):
            self.define(*defined)
        elif self.is_rule(claim):
            self._add_rule(claim.children[0].children[0].text, branch("image", claim.children[0], claim.children[2]))
        elif claim.label == "under" and subject.label == "set" and not self.within:
            self.assumptions.append(claim)
            self.within = claim.having(subject, claim.children[1])
        else:
            self.assumptions.append(self._without_definitions(claim))

    def _gives_a_kernel(self, claim: Node) -> bool:
        left = claim.children[0]
        if claim.label != "equation" or claim.words("SIGN") != ["="] or left.words("CALL") != ["kernel"]:
            return False
        return left.children[1].text in self.definitions and self.definitions[left.children[1].text].label == "map"

    def is_rule(self, claim: Node) -> bool:
        """Say whether a claim has the shape f(x) = y, for a map f."""
        if claim.label != "equation" or claim.words("SIGN") != ["="] or claim.children[0].label != "product":
            return False
        f = self.definitions.get(claim.children[0].children[0].text)
        return f is not None and f.label == "map" and len(claim.children[0].children) == 2

    def _add_rule(self, name: str | None, rule: Node) -> None:
        if name is None:
            raise PermcalcError("bad_arrow", "No map has been named, as in f: Z15 -> Z5, 1 -> 1.", rule.span)
        self.definitions[name] = branch("map", *self.definitions[name].children, rule)

    def define(self, name: Node, tree: Node) -> None:
        if name.label == "GROUP" and tree.label in ("set", "generated") and _is_in_own_names(tree):
            # “Q8 = {1, -1, i, …}” only lists a group that is known.
            self.assumptions.append(branch("within", branch("equation", name, Node("SIGN", text="="), tree), name))
            self._listed = name
            return
        if name.text in self.definitions:
            raise PermcalcError("out_of_place", f"{name.text} is defined twice.", name.span)
        if len(self.definitions) == limits.QUESTION_NAMES:
            message = f"A line defines up to the limit of {limits.QUESTION_NAMES} names."
            raise PermcalcError("limit_exceeded", message, name.span)
        self.definitions[name.text] = tree if tree.label == "map" else self._without_definitions(tree)

    def _without_definitions(self, node: Node) -> Node:
        """Take out the names that are defined in passing, as in “the cosets of H = <4>”."""
        if node.label == "glossed":
            self.assumptions.append(node.children[1].children[0])
            return node.children[0]
        if node.label == "naming":
            self.define(*node.children)
            return node.children[0]
        inner = node.children[0] if node.label == "exists" else node
        if inner.label != "map":
            return node.having(*map(self._without_definitions, node.children)) if node.children else node
        name, nouns = inner.find("NAME"), [each for each in inner.children if each.label == "noun"]
        assert name
        self.define(name, inner.having(*(each for each in inner.children if each.label != "noun")))
        self._last_map = name.text
        claims = [branch("holds", name, branch("being", _indefinite(each))) for each in nouns]
        if node.label == "exists" and claims:
            return claims.pop()
        self.assumptions += claims
        return name

    def _takes_a_generator(self, part: Node, has_group: bool) -> bool:
        """Take “|a| = 12”, “let G = <a> be a cyclic group of order 12” and their like."""
        nodes = list(part.walk()) if part.label in ("assumption", "described") else []
        if not nodes or not all(each.label in _OF_A_GENERATOR or each.text in _ITS_WORDS for each in nodes):
            return False
        names, texts = {each.text for each in nodes if each.label == "NAME"}, [each.text for each in nodes]
        letters = [each for each in names if each[0].islower() and each not in self.definitions]
        sizes = [each for each in nodes if each.label in ("NUMBER", "GROUP")]
        generates = "generated_by" in texts or any(each.label == "generated" for each in nodes)
        if len(letters) != 1 or len(names) > 2 or len(sizes) > 1 or not names.isdisjoint(self.definitions):
            return False
        if letters[0] in "rs" and self._has_a_dihedral_group:
            return False
        if not sizes:
            return "group" in texts and "element" in texts and not generates and "=" not in texts
        if sizes[0].label == "GROUP":
            if not (generates and re.fullmatch("[CZ][0-9]{1,9}", sizes[0].text)) or "order" in texts:
                return False
        elif (
            has_group
            or not ("order" in texts or any(each.label == "size" for each in nodes))
            or (not generates and any(each.words("NOUN") == ["group"] and each.find("measure") for each in nodes))
        ):
            return False
        if self.cyclic:
            raise PermcalcError("not_notation", "The orders of two members do not settle their group.", part.span)
        name = next(iter(names - set(letters)), sizes[0].text if sizes[0].label == "GROUP" else None)
        self.cyclic = Cyclic(letters[0], int(sizes[0].text.lstrip("CZ")[:99]), name if generates else None)
        return True


def _as_a_description(declared: Node, equations: list[Node]) -> Node:
    """Return what “the permutations a, b ∈ S5 are given by” says of each."""
    names, *where = (each for each in declared.children if each.label not in ("DETERMINER", "NOUN"))
    if (names.children or (names,)) != tuple(each.children[0] for each in equations):
        raise PermcalcError("not_notation", "These are not the names that are defined.", names.span)
    head = replace(declared.find("NOUN") or Node("NOUN", text="element"), is_plural=False)
    return branch("noun", head, *(branch("in", each) for each in where))


def _is_in_own_names(members: Node) -> bool:
    leaves = [each for each in members.walk() if not each.children]
    is_own = all(each.label in ("NUMBER", "PLUS", "POWER") or each.text in set("eIrsijk") for each in leaves)
    return bool(members.children) and is_own


def _is_any_group(tree: Node) -> bool:
    kept = [each.text for each in tree.children if each.label != "ADJECTIVE"]
    return tree.label == "noun" and kept == ["a", "group"]


def _indefinite(noun: Node) -> Node:
    return noun.having(*(each for each in noun.children if each.label != "DETERMINER"))


def _definition_in(claim: Node) -> tuple[Node, Node] | None:
    """Return the name that a claim defines, and what as."""
    name = claim.children[0]
    if claim.label in ("within", "under"):
        inner = _definition_in(name)
        return inner and (inner[0], settled(claim.having(inner[1], claim.children[1])))
    if claim.label == "holds" and name.label == "NAME":
        said = claim.children[1]
        if said.label == "being":
            return name, said.children[0]
        noun = branch("noun", Node("DETERMINER", text="a"), Node("NOUN", text="group"), said)
        return (
            (name, noun)
            if name.text[0].isupper() and said.label in ("measure", "relation") and _settles(said)
            else None
        )
    signs = claim.words("SIGN")
    if claim.label != "equation" or signs[0] != "=" or len(signs) > 2 or not set(signs[1:]) <= set(_PLACING):
        return None
    body = claim.children[2]
    if name.label == "size" and name.children[0].text[:1].isupper() and name.children[0].label == "NAME":
        order = branch("measure", Node("FUNCTION", text="order"), body)
        return _definition_in(branch("holds", name.children[0], order)) if len(signs) == 1 else None
    if name.label not in ("NAME", "GROUP"):
        return None
    return name, settled(branch("within", body, claim.children[4])) if signs[1:] else body


def _settles(said: Node) -> bool:
    return said.children[0].text == "generated_by" or (said.children[0].text == "order" and len(said.children) == 2)


def one_at_a_time(span: Span) -> PermcalcError:
    message = "A second question starts here, or what came before is no definition."
    return PermcalcError("several_permutations", message, span, "Ask one thing at a time.")
