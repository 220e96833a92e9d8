"""The members of Zn and U(n): 5, (5), [5], [5]_n, \\bar 5 and 5 mod n."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from itertools import pairwise

from permcalc import limits
from permcalc.algebra.abelian.span import Abelian
from permcalc.algebra.catalog.families import Turning, Units
from permcalc.algebra.naming import Notation
from permcalc.algebra.permutation import Permutation
from permcalc.algebra.points import Point
from permcalc.errors import PermcalcError, shorten
from permcalc.notation.doubts import Spellings
from permcalc.notation.elements.base import refusal
from permcalc.notation.elements.integers import Integers
from permcalc.notation.elements.literals import LiteralGrammar, LiteralNotation, is_exponent
from permcalc.notation.notes import Notes
from permcalc.notation.syntax import exponents
from permcalc.notation.syntax.brackets import END, Bracket, contents, leaves
from permcalc.notation.syntax.runs import could_be_cycle
from permcalc.notation.syntax.tokens import Member, Token, member
from permcalc.notation.tree import Node

_MOD = re.compile("mod(?:ulo)?([0-9]*)")


@dataclass(frozen=True, eq=False, repr=False)
class Residues(LiteralNotation):
    whole: Turning | Units | Abelian

    @property
    def is_additive(self) -> bool:
        return self.whole.is_additive

    @property
    def is_arithmetic(self) -> bool:
        return True

    @property
    def how_to_write(self) -> str:
        n = self.whole.n
        if self.is_additive:
            return f"A member of Z{n} is a residue, such as {n - 1}, [{n - 1}] or {n - 1} + 1."
        unit = max(n - 1, 1)
        return f"A member of U({n}) is a unit, such as {unit}, [{unit}] or ({unit})({unit})."

    @property
    def grammar(self) -> type[ResidueGrammar]:
        return ResidueGrammar

    def element(self, number: int) -> Permutation | None:
        """Return None where the number is no unit of U(n)."""
        return (
            self.whole.member(number % self.whole.n)
            if self.is_additive or math.gcd(number, self.whole.n) == 1
            else None
        )

    def write(self, member: Permutation) -> str:
        return str(self.whole.residue(member))

    @property
    def _acts_on_residues(self) -> bool:
        """Zn adds to its own residues, but its cycles have the point n for 0. Past 256, they have other points."""
        return self.is_additive and self.whole.degree == self.whole.n

    def point_name(self, point: Point) -> Point:
        return 0 if self._acts_on_residues and point == self.whole.n else point

    def point_named(self, name: Point) -> Point:
        if self.is_additive and not self._acts_on_residues:
            message = f"Zn acts on its residues for n up to the limit of {limits.GROUP_POINTS}."
            raise PermcalcError("limit_exceeded", message)
        return (name % self.whole.n or self.whole.n) if self.is_additive and isinstance(name, int) else name

    def subgroup_named(self, name: str, named: Notation, notes: Notes) -> list[Permutation] | None:
        """Zn has just one subgroup of each order that divides n."""
        inner, n = named.whole, self.whole.n
        if isinstance(named, Integers):
            message = f"{name} is a subgroup of the integers, and not of this group."
            raise PermcalcError("not_notation", f"{message} For the multiples here, write <{name[:-1] or 1}>.")
        is_cyclic = isinstance(named, Residues) or (isinstance(inner, Turning) and not inner.flip.moved())
        if self.is_additive and is_cyclic and isinstance(inner, Turning | Abelian) and inner.is_additive:
            return [self.whole.member(n // inner.n)] if n % inner.n == 0 else None
        return None


class ResidueGrammar(LiteralGrammar[Residues]):
    has_residues = True
    _has_signs = False

    def survey(self, items: list[Token], defined: set[str]) -> list[Token]:
        self._has_signs = any(x.kind != "^" and y.kind in ("+", "-") for x, y in pairwise([END, *leaves(items)]))
        return super().survey(items, defined)

    def minus_one(self) -> Permutation | None:
        return self.notation.element(-1)

    def is_list(self, bracket: Bracket) -> bool:
        if bracket.kind == "[" and any(item.kind == "," for item in bracket.items):
            # Images of Zn's points include n itself, which nobody would list as a residue.
            return not (self.notation.is_additive and self.is_permutation(bracket.items, "["))
        if bracket.kind == "(":
            return super().is_list(bracket)
        return bracket.kind == "{" or all(isinstance(item, Bracket) for item in bracket.items)

    def expression(self, items: list[Token], bracket: str = "") -> Node:
        items = self._without_moduli(items)
        if not bracket and [item.text for item in items] == ["1"] and self.notation.is_additive:
            self.notes.add("residue_one", self.notation.whole.n)
        elif not bracket and len(items) > 1 and self.is_permutation(items, bracket):
            self.notes.add("images_not_residues")
        return super().expression(items, bracket)

    def _without_moduli(self, items: list[Token]) -> list[Token]:
        """Check each “mod n”, “(mod n)”, subscript n and “+ nZ”, and take it out. A bar becomes square brackets."""
        kept: list[Token] = []
        rest = items[::-1]
        while rest:
            item = rest.pop()
            inner = contents(item)
            if item.kind == "(" and inner and _is_mod(inner[0]):
                rest += inner[::-1]
            elif kept and (item.kind == "subscript" or _is_mod(item)):
                digits = "".join(filter(str.isdigit, item.text))
                self._require_modulus(digits or _number_in(rest.pop() if rest else END), item)
            elif item.kind == "number" and rest and rest[-1].text == "Z" and not self.names.knows("Z"):
                if not kept or kept.pop().kind != "+":
                    name = f"{shorten(item.text)}Z is a subgroup of the integers, and not of this group."
                    raise refusal(f"{name} For the multiples here, write <{shorten(item.text)}>.", item, rest[-1])
                self._require_modulus(item.text, rest.pop())
            elif item.kind in ("bar", "barred"):
                under = Token("number", item.text, *item.span, item.gap) if item.kind == "barred" else END
                if item.kind == "bar" and rest:
                    under = rest.pop()
                if under.kind not in ("number", "{") or (under.kind == "{" and not contents(under)):
                    raise refusal("A bar stands over a number.", item)
                kept.append(Bracket("[", "[", item.start, under.end, item.gap, contents(under) or [under]))
            else:
                kept.append(item)
        return kept

    def _require_modulus(self, digits: str, place: Token) -> None:
        n = self.notation.whole.n
        if digits.lstrip("0") != str(n):
            stated = f"is {shorten(digits)}" if digits else "is missing"
            raise refusal(f"The modulus here {stated}, but this group's residues are mod {n}.", place)

    def multiplied(self, items: list[Token]) -> list[Token]:
        return [] if self._is_cycle(items[-1]) else super().multiplied(items)

    def operands(self, items: list[Token]) -> list[Token]:
        """Mark each residue, bare or in brackets. Two may stand side by side only where that can only multiply."""
        found: list[Token] = []
        for at, item in enumerate(items):
            number = item if item.kind == "number" else _only_number(item)
            if is_exponent(items, at) or number is None or self._is_cycle(item) or self._is_fixed_point(items, at):
                found.append(item)
                continue
            found.append(member(item, self._residue(number)))
        for (x, y), (typed_x, typed_y) in zip(pairwise(found), pairwise(items), strict=True):
            are_residues = [isinstance(each, Member) for each in (x, y)]
            if any(are_residues) and (self._is_cycle(x) or self._is_cycle(y)):
                raise refusal("A residue stands beside a cycle here, so it is unclear which of the two is meant.", x, y)
            if are_residues[1] and typed_y.kind == "number" and typed_x.kind in ("number", "(", "[", "superscript"):
                raise refusal("These have no sign between them.", x, y, code="out_of_place")
            if all(are_residues) and self.notation.is_additive:
                message = "Residues side by side could be added or multiplied. This group adds them, so write +."
                raise refusal(message, x, y, code="out_of_place")
        if self.notation.is_additive:
            self._note_ring_operations(items, found)
        self._ask_of_runs(items)
        return found

    def _residue(self, token: Token) -> Permutation:
        n, number = self.notation.whole.n, exponents.whole_number(token.text, token.span)
        if (value := self.notation.element(number)) is None:
            message = f"{shorten(token.text)} is not in U({n}), because it shares a factor with {n}."
            raise refusal(message, token, code="not_a_member")
        if number >= n:
            self.notes.add("residue", number, number % n, n)
        return value

    def _is_cycle(self, item: Token) -> bool:
        """A cycle is round brackets with separators, or with a run of digits that as a number is n or more."""
        if item.kind != "(" or not self.is_permutation(contents(item), "("):
            return False
        if (number := _only_number(item)) is None:
            return True
        is_run = len(number.text) > 1 and could_be_cycle(number.text) and int(number.text) >= self.notation.whole.n
        # Cycles are not added, so in a sum (13) is a residue.
        return is_run and not (self._has_signs and self._could_be_residue(number))

    def _could_be_residue(self, number: Token) -> bool:
        return len(number.text) <= len(str(self.notation.whole.n)) + 1

    def _is_fixed_point(self, items: list[Token], at: int) -> bool:
        """Beside a cycle, a digit in brackets that is no residue is a fixed point, as in (1234)(5)."""
        number = _only_number(items[at])
        if items[at].kind != "(" or number is None or len(number.text) > 1 or int(number.text) < self.notation.whole.n:
            return False
        return any(map(self._is_cycle, items[: limits.GROUP_POINTS]))

    def _note_ring_operations(self, items: list[Token], found: list[Token]) -> None:
        n = self.notation.whole.n
        for at, sign in enumerate(items[1:], 1):
            if not isinstance(found[at - 1], Member):
                continue
            if sign.kind == "/":
                raise refusal("This group adds its members, and does not divide them.", sign, code="out_of_place")
            x = _number_in(items[at - 1])
            y = sign.text if sign.kind == "superscript" else _number_in(items[at + 1]) if at + 1 < len(items) else ""
            last = at + (sign.kind != "superscript")
            if sign.kind == "*" and y:
                if not any(each.kind in ("^", "superscript") for each in items[last + 1 : last + 2]):
                    self._ask_if_other(items[at - 1 : last + 1], (int(x) + int(y)) % n, int(x) * int(y) % n)
            elif sign.kind in ("^", "superscript") and y.isdigit():
                self._ask_if_other(items[at - 1 : last + 1], int(x) * int(y) % n, pow(int(x), int(y), n))
            elif (end := _end_of_inverse(items, at)) and math.gcd(int(x or 0), n) == 1:
                self._ask_if_other(items[at - 1 : end], -int(x) % n, pow(int(x), -1, n))
            elif sign.kind in ("*", "^", "superscript"):
                self.notes.add("additive")

    def _ask_if_other(self, items: list[Token], in_the_group: int, in_the_ring: int) -> None:
        if in_the_group != in_the_ring:
            spellings: Spellings = {"in the group": str(in_the_group), "as arithmetic": str(in_the_ring)}
            self.notes.ask("ring", (items[0].start, items[-1].end), spellings)

    def _ask_of_runs(self, items: list[Token]) -> None:
        """A short run in brackets could be a cycle or a residue."""
        if self.notation.is_additive and sum(map(self._is_cycle, items)) > 1:
            return
        for item in filter(self._is_cycle, items):
            number = _only_number(item)
            if number and self._could_be_residue(number) and self.notation.element(int(number.text)):
                spellings: Spellings = {"a residue": f"[{number.text}]", "a cycle": f"({' '.join(number.text)})"}
                self.notes.ask("member", item.span, spellings)


def _end_of_inverse(items: list[Token], at: int) -> int:
    """Return where an exponent −1 that starts at a place ends, or else 0."""
    for end in (at + 1, at + 2, at + 3):
        if "".join(each.text for each in leaves(items[at:end])) == "^" * (items[at].kind != "superscript") + "-1":
            return end
    return 0


def _is_mod(item: Token) -> bool:
    return item.kind == "mod" or (item.kind == "word" and bool(_MOD.fullmatch(item.text)))


def _only_number(item: Token) -> Token | None:
    """Return the number in (5), [5] or {5}."""
    inner = contents(item)
    return inner[0] if item.kind in ("(", "[", "{") and [each.kind for each in inner] == ["number"] else None


def _number_in(item: Token) -> str:
    """Return the digits of a number that may stand in brackets, or "" for anything else."""
    number = item if item.kind == "number" else _only_number(item)
    return number.text if number and len(number.text) <= limits.EXPONENT_DIGITS else ""
