"""The members of a Rubik's cube's group, read as face turns and written as cycles of facets."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from permcalc.algebra.catalog.sporadic import Cube
from permcalc.algebra.compose import Compose
from permcalc.algebra.permutation import Permutation
from permcalc.notation.elements.base import FamilyGrammar, FamilyNotation, refusal
from permcalc.notation.paste.clean import Source
from permcalc.notation.syntax import exponents
from permcalc.notation.syntax.brackets import END, Bracket, Cursor, bracketed, contents, leaves
from permcalc.notation.syntax.grammar import is_built_in
from permcalc.notation.syntax.tokens import TOUCHING, Token
from permcalc.notation.tree import Node, Product, Raised

_FACES = "UDLRFB"
_AS_WRITTEN: Compose = "ltr"  # the order in which turns are made
_CENTRES = "turns the centres, which this group holds still"
# What cubers write that we do not read, by a pattern that is found in one word.
_UNREAD = {
    "[UDLRFB]w|[udlrfb]": f"a wide move, which {_CENTRES}",
    "[MES]": f"a slice move, which {_CENTRES}",
    "[xyzXYZ]": f"a rotation of the whole cube, which {_CENTRES}",
    "[UDLRFB]i": "an inverse that is written with i. Write it with a prime, as in R'",
}
_CUBE_WORD = re.compile(r"(?:[UDLRFBMES][wi]?[0-9]*|[udlrfbxyzXYZ][0-9]*)+")
_REPEAT = re.compile("[xX]([0-9]+)")
_COMMENT = re.compile(r"//[^\n]*")
# A facelet string has a letter for each sticker. No sequence of moves runs so many quarter turns together.
_LONGEST_RUN = 40
_POCKET_STICKERS = 24


@dataclass(frozen=True, eq=False, repr=False)
class Moves(FamilyNotation):
    whole: Cube

    @property
    def letters(self) -> dict[str, Permutation]:
        return dict(zip(self.whole.faces, self.whole.generators, strict=True))

    @property
    def typed_names(self) -> set[str]:
        """A cuber's D2 is a move, and not a dihedral group."""
        return super().typed_names | set("UDLRFBMESudlrfbxyz")

    @property
    def writes_cycles(self) -> bool:
        return True

    def order_of_words(self, letters: Iterable[str]) -> Compose:
        return _AS_WRITTEN if any(map(_CUBE_WORD.fullmatch, letters)) else self.compose

    @property
    def how_to_write(self) -> str:
        faces = ", ".join(self.whole.faces)
        return f"Write turns of the faces {faces}, as in R U2 R', [R, U], [F: R U] or (R U)3, or else cycles of facets."

    @property
    def grammar(self) -> type[MoveGrammar]:
        return MoveGrammar


def as_turns(powers: Iterable[tuple[str, int]]) -> str:
    """Write powers of face turns, in the order in which they are made, as cubers do.

    >>> as_turns([("R", 1), ("U", -2), ("R", -1)])
    "R U2 R'"
    """
    return " ".join(face + {1: "", 2: "2", 3: "'"}[exponent % 4] for face, exponent in powers if exponent % 4)


class MoveGrammar(FamilyGrammar[Moves]):
    customary = frozenset({"prime", "commutator", "tower"})

    def prepare(self, source: Source) -> None:
        source.replace(_COMMENT, "")

    def means_something(self, name: str) -> bool:
        return bool(_CUBE_WORD.fullmatch(name))

    def survey(self, items: list[Token], defined: set[str]) -> list[Token]:
        _refuse_facelets(items)
        words = (token.text for token in leaves(items) if token.kind == "word" and token.text not in defined)
        if any(map(_CUBE_WORD.fullmatch, words)):
            self.own_order = _AS_WRITTEN
        match items:
            # Cubers write <RU> for the group that R and U generate.
            case [Bracket("<", items=[Token("word", faces) as word])] if len(faces) > 1 and set(faces) <= set(_FACES):
                self.notes.ask("generators", word.span, {"each face": ", ".join(faces), "one move": " ".join(faces)})
        return super().survey(self._checked(items, "", defined), defined)

    def _checked(self, items: list[Token], bracket: str, defined: set[str]) -> list[Token]:
        """Refuse by name what a cuber may write but we do not read. (A)x3 and (A)*3 become (A)3."""
        words = [item.text for item in items if item.kind == "word" and item.text not in defined]
        is_cycle = bracket == "(" and len(words) > 1 and all(item.kind in ("word", ",", "+", "-") for item in items)
        if words and all(map(_is_piece, words)) and (is_cycle or any(item.kind == "arrow" for item in items)):
            raise refusal("This is a cycle of pieces, such as the edge UF. Those are not read.", *items)
        found: list[Token] = []
        for item in items:
            before = found[-1] if found else END
            repeat = _REPEAT.fullmatch(item.text) if item.kind == "word" and item.text not in defined else None
            if isinstance(item, Bracket):
                if [each.kind for each in item.items[:2]] == ["number", "word"]:
                    raise refusal("This is a count of moves. Leave it out.", item)
                item = replace(item, items=self._checked(item.items, item.kind, defined))
            # With a space before it, x2 is a rotation.
            elif repeat and isinstance(before, Bracket) and (item.gap == TOUCHING or repeat[1] != "2"):
                item = Token("number", repeat[1], *item.span, TOUCHING)
            elif item.kind == "number" and before.kind == "*" and len(found) > 1 and isinstance(found[-2], Bracket):
                found.pop()
            elif item.kind == "/" and bracket == "[":
                raise refusal("Brackets with a slash, as in [A/B], are not read. Write the moves out.", item)
            elif item.kind == "word" and item.text not in defined and not is_built_in(item):
                self._require_face_turns(item, defined)
            found.append(item)
        return found

    def _require_face_turns(self, word: Token, defined: set[str]) -> None:
        if not _CUBE_WORD.fullmatch(word.text):
            return
        for pattern, what in _UNREAD.items():
            if unread := [each for each in re.findall(pattern, word.text) if each not in defined]:
                raise refusal(f"“{unread[0]}” is {what}.", word)
        if held := set(word.text).intersection(_FACES) - set(self.notation.whole.faces) - defined:
            raise refusal(f"{min(held)} turns the corner that this group holds still.", word, code="not_a_member")

    def is_list(self, bracket: Bracket) -> bool:
        kinds = [item.kind for item in bracket.items]
        if bracket.kind == "[" and ":" in kinds:
            return False
        if bracket.kind == "[" and kinds.count(",") == 1 and "word" in kinds:
            inner = bracket.start + 1, bracket.end - 1
            self.notes.ask(
                "generators", bracket.span, {"both": ("<", inner, ">"), "their commutator": ("<", bracket.span, ">")}
            )
        return super().is_list(bracket)

    def bracket(self, bracket: Bracket) -> Node:
        if any(item.kind == ":" for item in bracket.items):
            return self.expression(bracket.items, bracket.kind)
        return super().bracket(bracket)

    def expression(self, items: list[Token], bracket: str = "") -> Node:
        colon = next((at for at, item in enumerate(items) if item.kind == ":"), 0)
        if 0 < colon < len(items) - 1:
            return self.conjugate(items[:colon], items[colon + 1 :], bracket)
        if any(token.kind == "word" and token.text[0] in _FACES for token in leaves(items)):
            for before, item in zip([END, *items], items, strict=False):
                inner = contents(item)
                if before.kind != "^" and inner and inner[0].kind == "number" and not is_built_in(before):
                    raise refusal("Numbers in brackets stand beside moves. Leave a count of moves out.", item)
        return super().expression(items, bracket)

    def conjugate(self, setup: list[Token], moves: list[Token], bracket: str) -> Node:
        """A: B is A B A'. In [A: B, C], the commutator is what A sets up."""
        first = self.expression(setup)
        inner = self.bracket(bracketed(moves, "[")) if bracket == "[" else self.expression(moves)
        return Product([first, inner, Raised(first, [-1])])

    def exponent_without_caret(self, cursor: Cursor) -> int | None:
        before, number = cursor.peek(-1), cursor.peek()
        if number.kind != "number":
            return super().exponent_without_caret(cursor)
        if not isinstance(before, Bracket) and number.gap != TOUCHING:
            raise refusal("This number stands apart from the moves, as a count of them or of layers would.", number)
        if not isinstance(before, Bracket) and number.text not in ("2", "3"):
            return super().exponent_without_caret(cursor)
        return exponents.whole_number(cursor.take().text, number.span)


def _is_piece(word: str) -> bool:
    """An edge or a corner is named by its faces, of which no two are the same or opposite."""
    axes = [_FACES.find(letter) // 2 for letter in word]
    return len(word) in (2, 3) and min(axes) >= 0 and len(set(axes)) == len(axes)


def _refuse_facelets(items: list[Token]) -> None:
    """A facelet string is a letter for each sticker, whole or face by face, or a word for each piece."""
    words = [item.text for item in items if item.kind == "word"]
    if not words or not all(item.text.isalpha() or item.kind in (",", "/", "-") for item in items):
        return
    letters = "".join(words)
    is_long = len(letters) >= _LONGEST_RUN and (len(letters) >= 2 * len(words) or re.search(r"(.)\1{3}", letters))
    is_pocket = len(letters) == _POCKET_STICKERS and all(letters.count(each) == 4 for each in letters)
    if is_long or (is_pocket and len(words) < _POCKET_STICKERS):
        raise refusal("This is a facelet string, which gives a state of the cube and not moves.", *items)
