"""Step 4: recursive descent from bracketed items to a tree.

expression = points | factor (["*"] factor)*
factor     = atom exponent*
atom       = name | constructor | bracket
bracket    = points | expression | commutator | list of cycles
"""

from __future__ import annotations

from permcalc.errors import PermcalcError, shorten
from permcalc.notation import constructors, lists, numbers
from permcalc.notation.brackets import Bracket, contents, span_of, split_at_commas
from permcalc.notation.forms import Forms
from permcalc.notation.names import Names
from permcalc.notation.runs import could_be_digits
from permcalc.notation.tokens import TOUCHING, Token
from permcalc.notation.tree import Cycles, Name, Node, Product, Raised

_END = Token("", "", 0, 0, TOUCHING)
_CONSTRUCTOR_NAMES = {name for name, _ in constructors.CONSTRUCTORS}
_STARTS_EXPONENT = frozenset({"^", "superscript", "number", "-"})
_ARITHMETIC = frozenset({"^", "superscript", "*", "+", "-", "/"})

_OUT_OF_PLACE = {
    "+": ("Permutations are not added.", "To multiply them, write them side by side or with *."),
    "-": ("Permutations are not subtracted or negated.", "For an inverse, write ^-1."),
    "/": ("Permutations are not divided.", "Multiply by the inverse: a b^-1."),
    "*": ("This multiplication sign needs a permutation on each side.", None),
    "^": ("This power has nothing before it.", None),
    "superscript": ("This power has nothing before it.", None),
    "=": (
        "Only a name can stand before “=”.",
        "Give one side only. End a definition with a semicolon, and write images as 1 → 2.",
    ),
    "<": ("This is not permutation notation: angle brackets mean a group.", "Write cycles such as (1 2 3)."),
    ".": ("A full stop is not notation here.", "To multiply, write * or nothing."),
    "arrow": ("An arrow needs a point on each side.", None),
    "number": (
        "This number stands outside any cycle.",
        "Put points in brackets, or write ^ before an exponent.",
    ),
}


def out_of_place(item: Token) -> PermcalcError:
    message, hint = _OUT_OF_PLACE.get(item.kind, (f"“{shorten(item.text)}” is out of place here.", None))
    return PermcalcError("out_of_place", message, item.span, hint)


class _Cursor:
    def __init__(self, items: list[Token]) -> None:
        self._items = [*items, _END, _END, _END]
        self._at = 0

    def peek(self, ahead: int = 0) -> Token:
        """Look up to two items ahead, or with -1 at the one just taken."""
        return self._items[self._at + ahead]

    def take(self) -> Token:
        self._at += 1
        return self._items[self._at - 1]


class Grammar:
    def __init__(self, forms: Forms, names: Names) -> None:
        self.forms = forms
        self.names = names
        self.notes = forms.notes

    def expression(self, items: list[Token], bracket: str = "") -> Node:
        if numbers.is_flat(items):
            return self.forms.read(items, bracket)
        # Some PDFs give a two-line form's brackets first, then its numbers.
        if len(items) > 2 and items[1].kind == items[2].kind == "number" and _is_empty_cycle(items[0]):
            return self.forms.read(items[1:], "")

        cursor = _Cursor(self._split_words(items, bracket))
        factors = [self._factor(cursor, bracket)]
        while (item := cursor.peek()) is not _END:
            if item.kind == "*":
                cursor.take()
                if cursor.peek() is _END:
                    raise out_of_place(item)
            factors.append(self._factor(cursor, bracket))
        return factors[0] if len(factors) == 1 else Product(factors)

    def _split_words(self, items: list[Token], bracket: str) -> list[Token]:
        for item in items:
            # Either explains the text better than an unknown name beside it would.
            if item.kind in ("<", "="):
                raise out_of_place(item)
        split = []
        for item in items:
            if item.kind != "word" or item.text in _CONSTRUCTOR_NAMES:
                split.append(item)
                continue
            try:
                split += self.names.split(item)
            except PermcalcError:
                if bracket in ("(", "begin") and all(other.kind in ("word", "number", "&") for other in items):
                    raise numbers.letter_as_point(item) from None
                raise
        return split

    def _factor(self, cursor: _Cursor, bracket: str) -> Node:
        before, first = cursor.peek(-1), cursor.peek()
        if first.kind == "number":
            _require_number_as_factor(cursor, bracket)
        base = self._atom(cursor)
        if cursor.peek().kind not in _STARTS_EXPONENT:
            return base
        exponents: list[int | Node] = []
        if (bare := self._exponent_without_caret(cursor)) is not None:
            exponents.append(bare)
        while cursor.peek().kind in ("^", "superscript"):
            exponents.append(self._exponent(cursor))
        # Only a number and then a permutation, as in a^2^b, can be read in just one way.
        if len(exponents) > 1 and [isinstance(each, int) for each in exponents] != [True, False]:
            self.notes.add("Read p^x^y as (p^x)^y. For another reading, add brackets.")
        if exponents and first.gap == TOUCHING and is_comma_cycle(before) and is_comma_cycle(first):
            self.notes.add(
                "The exponent applies to the last cycle only. GAP applies it to all the cycles that touch: "
                "for that, put brackets around them."
            )
        return Raised(base, exponents) if exponents else base

    def _atom(self, cursor: _Cursor) -> Node:
        item = cursor.take()
        if isinstance(item, Bracket):
            return self._bracket(item)
        if item.kind == "number":
            return self.forms.read([item], "")
        if item.kind != "word":
            raise out_of_place(item)
        if (item.text, cursor.peek().kind) in constructors.CONSTRUCTORS:
            brackets = [cursor.take()]
            while brackets[0].kind == cursor.peek().kind == "(" and constructors.is_point_list(cursor.peek()):
                brackets.append(cursor.take())
            return constructors.read_call(item, brackets, self.forms)
        if item.text in self.names.defined:
            match cursor.peek():
                case Bracket("(", items=[Token("number", digit)]) if len(digit) == 1:
                    name = shorten(item.text)
                    self.notes.add(f"Read {name}({digit}) as a product with a 1-cycle, not as the image of {digit}.")
            return Name(item.text)
        if item.text in _CONSTRUCTOR_NAMES:
            hint = "Write, say, Permutation(1, 2, 3) or Cycles[{{1, 2, 3}}]."
            raise PermcalcError("bad_call", f"{item.text} needs its own brackets after it.", item.span, hint)
        return Cycles([])

    def _exponent_without_caret(self, cursor: _Cursor) -> int | None:
        signed = cursor.peek().kind == "-"
        first, digits, after = cursor.peek(), cursor.peek(signed), cursor.peek(signed + 1)
        if digits.kind != "number" or after.kind in ("number", "arrow", ","):
            return None
        text = "-" * signed + digits.text
        for _ in range(signed + 1):
            cursor.take()
        shown = shorten(text)
        self.notes.add(f"Read the bare {shown} as an exponent that lost its caret. Write ^{shown} to say so.")
        return numbers.exponent(text, (first.start, digits.end))

    def _exponent(self, cursor: _Cursor) -> int | Node:
        caret = cursor.take()
        if caret.kind == "superscript":
            return numbers.exponent(caret.text, caret.span)
        item = cursor.peek()
        if item.kind in ("number", "-", "+"):
            taken = [cursor.take()] if item.kind == "number" else [cursor.take(), cursor.take()]
            if (power := _signed_number(taken)) is None:
                raise numbers.missing_exponent((caret.start, item.end))
            return power
        if item.kind not in ("word", "(", "[", "{", "begin") or (item.kind == "{" and not contents(item)):
            raise numbers.missing_exponent(caret.span)

        exponent = self._bracketed_number(item)
        if exponent is None:
            exponent = self._atom(cursor)
        else:
            cursor.take()
        if isinstance(exponent, Cycles) and item.kind == cursor.peek().kind == "(" and cursor.peek().gap == TOUCHING:
            self.notes.add("Only the first cycle after ^ relabels. To relabel by several, put brackets around them.")
        return exponent

    def _bracketed_number(self, item: Token) -> int | Node | None:
        """Read ^(2), ^{-1} and the doubtful ^(12); return None for any other exponent."""
        while item.kind == "{" and len(contents(item)) == 1 and isinstance(contents(item)[0], Bracket):
            item = contents(item)[0]
        match item:
            case Bracket("(", items=[Token("number", run) as token]) if len(run) > 1 and could_be_digits(run):
                self.notes.add(f"Read ^({run}) as relabelling by ({' '.join(run)}). For a power, write ^{run}.")
                return Cycles([self.forms.cycle_points(numbers.digits_of(token))])
            case Bracket("(" | "{") if (power := _signed_number(item.items)) is not None:
                return power
            case Bracket("(" | "{", items=[Token("number" | "-"), *rest]) if any(
                each.kind in _ARITHMETIC for each in rest
            ):
                hint = "Work the number out, and write its digits."
                raise PermcalcError(
                    "bad_exponent", "An exponent is one whole number, without arithmetic.", item.span, hint
                )
        return None

    def _bracket(self, bracket: Bracket) -> Node:
        items = bracket.items
        if numbers.is_flat(items) or bracket.kind in ("begin", '"'):
            return self.expression(items, "" if bracket.kind == '"' else bracket.kind)
        parts = list(split_at_commas(items))
        members = [part[0] for part in parts if len(part) == 1 and constructors.is_point_list(part[0])]
        if len(members) == len(parts) and (node := lists.list_of_cycles(bracket, members, self.forms)):
            return node
        if len(parts) == 1:
            return self.expression(items, bracket.kind)
        if len(parts) == 2 and bracket.kind == "[":
            return lists.commutator(self.expression(parts[0]), self.expression(parts[1]), self.forms)
        if items[0].kind == "word" and bracket.kind == "(":
            raise numbers.letter_as_point(items[0])
        message = "This is a list of several permutations, but one is wanted."
        hint = "Multiply them side by side, or write a commutator as [x, y]."
        raise PermcalcError("several_permutations", message, span_of(items), hint)


def _require_number_as_factor(cursor: _Cursor, bracket: str) -> None:
    """A bare 1 or 231 is a factor only where signs set it apart. Elsewhere it is more likely a slip."""
    before, number, after = cursor.peek(-1), cursor.peek(), cursor.peek(1)
    if after.kind == "^" and cursor.peek(2).kind in ("(", "word"):
        message = f"{shorten(number.text)}^… asks for the image of a point, but a permutation is wanted here."
        raise PermcalcError(
            "out_of_place", message, number.span, "Give the permutation alone: its working shows every image."
        )
    is_set_apart = before.kind in ("", "*") and after.kind in ("", "*", "^", "superscript")
    if not is_set_apart or (bracket and number.text != "1"):
        raise out_of_place(number)


def _signed_number(items: list[Token]) -> int | None:
    match items:
        case [Token("number")] | [Token("-" | "+"), Token("number")]:
            return numbers.exponent("".join(item.text for item in items), span_of(items))
    return None


def is_comma_cycle(item: Token) -> bool:
    return item.kind == "(" and [inner.kind for inner in contents(item)[:2]] == ["number", ","]


def _is_empty_cycle(item: Token) -> bool:
    return item.kind == "(" and not contents(item)
