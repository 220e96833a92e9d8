r"""Step 6: recursive descent from bracketed items to a tree.

Each rule in lower case is a function of the same name, here or elsewhere in `notation/`. {x} is any number of x,
and [x] is at most one. `groups/generators.py` has the rules for a group.

    text        = [label] statement {(";" | "," | LINE_END) statement}
    label       = "(" LETTER ")" | LETTER ")" | NUMBER "."
    statement   = [WORD ("=" | ":=")] equation
    equation    = ["="] side {"=" side} ["="] [membership]
    membership  = ("∈" | "in") (("S" | "A") (NUMBER | "n") | group_name)
    side        = question | stated_number | expression
    stated_number = ARITHMETIC | "lcm" "(" stated_number {"," stated_number} ")" | "even" | "odd"
    question    = "|" expression "|" | ("order" | "ord" | "sgn" | "sign") expression
                | POINT "^" expression {"^" expression} | image
    image       = expression "(" (POINT | image) ")"

    expression  = points | columns | product
    product     = factor {["*" | "/"] factor}
    factor      = atom {exponent}
    exponent    = "^" (SIGNED | "(" ARITHMETIC ")" | atom) | SUPERSCRIPT | "'" | SIGNED
    atom        = bracket | call | coercion | name | NUMBER
    name        = WORD
    call        = constructor | "Inverse" "(" expression ")" | "Comm" "(" expression "," expression ")"
    constructor = ("Permutation" | "Cycle" | "PermList" | "Perm" | "Cycles") bracket {"(" points ")"}
    coercion    = ("@perm" | "Sym(" NUMBER ")!" | WORD "!") bracket {"(" points ")"}
    bracket     = OPEN (expression | list_of_cycles) CLOSE | "[" expression "," expression "]"
    list_of_cycles = OPEN points CLOSE {"," OPEN points CLOSE}

    points      = cycle_points | one_line | two_line | arrows
    cycle_points = ROW
    one_line    = ROW
    two_line    = ROW (LINE_END | "\\" | "/" | "\atop") ROW
    columns     = {"{" POINT "\atop" POINT "}"}
    arrows      = POINT "→" POINT {([","] POINT) "→" POINT | "→" POINT}

    sum         = term {("+" | "-") term}
    term        = ["-"] (NUMBER factor | product)
    literal     = RESIDUE | TUPLE | MATRIX
    conjugate   = expression ":" expression

    ROW         = POINT {[" " | "," | ";" | "&"] POINT}     a cycle in ( ), and otherwise images
    POINT       = NUMBER | WORD
    SIGNED      = ["-" | "+"] NUMBER
    ARITHMETIC  = whole numbers with + - * / ^ and brackets, in the usual precedence

A named group chooses its family's subclass of `Grammar`. `sum`, `term` and `literal` take the place of `expression`
where its members are made of numbers, and `conjugate` belongs to the cubes.

An exponent binds tightest, and to one atom. Products and quotients come next, all at one level. A question covers its
whole side. `f(1) = 2, f(2) = 1` is read as the arrows `f = (1 → 2, 2 → 1)`.

A new look-alike character, LaTeX command or printout line is one row of a table, in `paste/clean.py`,
`syntax/latex.py` or `paste/printouts.py`. Other programs' functions are the rows of `calls.py`. A constructor whose
arguments are unlike SymPy's and Sage's also needs a function in `syntax/constructors.py`.
"""

from __future__ import annotations

from itertools import groupby, pairwise
from typing import ClassVar

from permcalc.algebra.compose import Compose
from permcalc.algebra.naming import Notation
from permcalc.errors import PermcalcError, shorten
from permcalc.notation.calls import CALLS
from permcalc.notation.doubts import Spellings
from permcalc.notation.paste.clean import Source
from permcalc.notation.syntax import constructors, exponents, lists, point_lists
from permcalc.notation.syntax.brackets import (
    END,
    Bracket,
    Cursor,
    bracketed,
    contents,
    leaves,
    span_of,
    split_at_commas,
)
from permcalc.notation.syntax.forms import Forms
from permcalc.notation.syntax.runs import could_be_cycle
from permcalc.notation.syntax.scope import FUNCTIONS, OPERATIONS, Names
from permcalc.notation.syntax.tokens import TOUCHING, Member, Token
from permcalc.notation.tree import Commutator, Constant, Cycles, Name, Node, Product, Raised

_STARTS_EXPONENT = frozenset({"^", "superscript", "number", "-", "'"})

_OUT_OF_PLACE = {
    "+": ("Permutations are not added.", "To multiply them, write them side by side or with *."),
    "-": ("Permutations are not subtracted or negated.", "For an inverse, write ^-1."),
    "/": ("This division needs a permutation on each side.", None),
    "*": ("This multiplication sign needs a permutation on each side.", None),
    "^": ("This power has nothing before it.", None),
    "superscript": ("This power has nothing before it.", None),
    "=": ("An “=” cannot stand inside brackets.", "End a definition with a semicolon, and write images as 1 → 2."),
    "<": ("This is not permutation notation: angle brackets mean a group.", "Write cycles such as (1 2 3)."),
    "|": ("Bars ask for an order, so they stand around a whole expression.", None),
    "in": ("“∈” stands at the end, before a group such as S5.", None),
    "range": ("The dots leave points out.", "Write every point."),
    ".": ("A full stop is not notation here.", "To multiply, write * or nothing."),
    ":": ("A colon follows a new name, as in s: (123), but this follows something else.", "To define a name, use =."),
    "?": ("A question mark ends a text, and a text asks one question.", "Ask the questions one at a time."),
    "ask": ("This asks for a value, but a permutation is wanted here.", "Ask it by itself, on the Explain page."),
    "arrow": ("An arrow needs a point on each side.", None),
    "number": ("This number stands outside any cycle.", "Put points in brackets, or write ^ before an exponent."),
}


def out_of_place(item: Token) -> PermcalcError:
    message, hint = _OUT_OF_PLACE.get(item.kind, (f"“{shorten(item.text)}” is out of place here.", None))
    return PermcalcError("cut_short" if item.kind == "range" else "out_of_place", message, item.span, hint)


class Grammar:
    """`binding` names a program whose rules of precedence to follow in place of ours.

    This is the grammar of permutations. Each family's own is a subclass, in `elements/`.
    """

    has_residues: ClassVar[bool] = False
    customary: ClassVar[frozenset[str]] = frozenset()  # the notes for what is in no doubt in this notation

    def __init__(self, forms: Forms, names: Names, binding: str | None = None) -> None:
        self.forms = forms
        self.names = names
        self.notes = forms.notes
        self._binding = binding
        self.own_order: Compose | None = None  # of products, where what the text holds leaves no choice

    def prepare(self, source: Source) -> None:
        """Take from a repaired text what only this notation knows to be no part of it."""

    def survey(self, items: list[Token], defined: set[str]) -> list[Token]:
        """Look over a whole text before any of it is read, and return its items. It has the user's names `defined`."""
        self.forms.style.survey(items)
        return items

    def means_something(self, name: str) -> bool:
        """Say whether a word has a meaning in this notation, though it is no defined name."""
        return False

    def spells_member(self, word: Token) -> bool:
        """Say whether a word that is no name is a member all the same, as a product or a book's symbol."""
        return False

    def reads(self, notation: Notation) -> bool:
        """Say whether this grammar can read the members of a group that a text names, as in “∈ Z6”."""
        return notation.reads_plain_cycles

    def note(self, code: str, *details: object) -> None:
        if code not in self.customary:
            self.notes.add(code, *details)

    def is_list(self, bracket: Bracket) -> bool:
        """Say whether brackets list several generators, rather than hold one."""
        items = bracket.items
        if bracket.kind == "(":
            # A letter among a cycle's numbers is a typo.
            is_cycle = any(item.kind in point_lists.POINTS for item in items) and not any(map(contents, items))
            return any(item.kind == "," for item in items) and not is_cycle
        runs = [item.text for item in items if item.kind != ","]
        are_images = bracket.kind == "{" and all(len(run) > 2 and sorted(run) == sorted(runs[0]) for run in runs)
        return not items or not point_lists.holds_only_points(bracket) or are_images

    def as_one_member(self, items: list[Token]) -> bool:
        """Say whether what stands in angle brackets is the parts of one member, rather than several generators."""
        return False

    def expression(self, items: list[Token], bracket: str = "") -> Node:
        if point_lists.are_points(items):
            return self.forms.points(items, bracket)
        # Some PDFs give a two-line form's brackets first, then its numbers.
        if len(items) > 2 and items[1].kind == items[2].kind == "number" and _is_empty_cycle(items[0]):
            return self.forms.points(items[1:], "")
        if items[1:2] and items[0].kind == "word" and items[1].kind == "arrow":
            raise point_lists.letter_as_point(items[0])
        if columns := lists.columns(items, self.forms):
            return columns
        lists.ask_of_two_rows(items, self.forms)
        if self._binding:
            items = _bound_as_in(self._binding, items)
        return self.product(Cursor(self.split_words(items, bracket)), bracket)

    def product(self, cursor: Cursor, bracket: str) -> Node:
        factors = [self.factor(cursor, bracket)]
        while (item := cursor.peek()) is not END:
            if item.kind in ("*", "/"):
                cursor.take()
                if cursor.peek() is END:
                    raise out_of_place(item)
            factor = self.factor(cursor, bracket)
            if item.kind == "/" and cursor.peek().kind not in ("", "*", "/"):
                divisor, rest = (item.end, cursor.peek(-1).end), (cursor.peek().start, cursor.end_of(_is_no_sign))
                spellings: Spellings = {"divided by one factor": (divisor, " * ", rest)}
                spellings["divided by all"] = ("(", divisor, " ", rest, ")")
                self.notes.ask("reach", (item.end, rest[1]), spellings)
            factors.append(Raised(factor, [-1]) if item.kind == "/" else factor)
        return factors[0] if len(factors) == 1 else Product(factors)

    def split_words(self, items: list[Token], bracket: str) -> list[Token]:
        for item in items:
            # These explain the text better than an unknown name beside them would.
            if item.kind in ("<", "=", "|", "in", ":", "ask"):
                raise out_of_place(item)
        split: list[Token] = []
        for item in items:
            if item.kind == "'" and split and split[-1].kind == "word" and self.names.knows(split[-1].text + "'"):
                split[-1] = Token("word", split[-1].text + "'", split[-1].start, item.end, split[-1].gap)
            elif item.kind != "word" or is_built_in(item) or self.names.knows(item.text + "'"):
                split.append(item)
            else:
                try:
                    split += self.names.split(item)
                except PermcalcError:
                    if bracket in ("(", "begin") and all(each.kind in ("word", "number", "&") for each in items):
                        raise point_lists.letter_as_point(item) from None
                    raise
        return split

    def factor(self, cursor: Cursor, bracket: str) -> Node:
        before, first = cursor.peek(-1), cursor.peek()
        if first.kind == "number":
            _require_number_as_factor(cursor, bracket)
        base = self.atom(cursor)
        if before is END and first.kind == "(" and cursor.peek().text in self.names.defined:
            self._ask_of_right_action(first, cursor.peek())
        if cursor.peek().kind not in _STARTS_EXPONENT:
            return base
        found: list[int | Node] = []
        carets: list[bool] = []  # whether each exponent after a caret is a number
        starts: list[Token] = []
        while True:
            starts.append(cursor.peek())
            if cursor.peek().kind in ("^", "superscript", "'"):
                is_prime = cursor.peek().kind == "'"
                found.append(self.exponent(cursor))
                if not is_prime:
                    carets.append(isinstance(found[-1], int))
            elif not carets and (bare := self.exponent_without_caret(cursor)) is not None:
                found.append(bare)
                carets.append(True)
            else:
                break
        # Only a number and then a permutation, as in a^2^b, can be read in just one way.
        if len(carets) > 1 and carets != [True, False] and "tower" not in self.customary:
            self._ask_of_tower(first, starts[:-1], cursor.peek(-1).end)
        if found and is_comma_cycle(before) and is_comma_cycle(first):
            self.notes.add("last_cycle")
        return Raised(base, found) if found else base

    def _ask_of_tower(self, base: Token, signs: list[Token], end: int) -> None:
        floors = list(pairwise([base.start, *(each.start for each in signs), end]))
        leftwards = ("(" * (len(signs) - 1), floors[0], *(x for each in floors[1:-1] for x in (each, ")")), floors[-1])
        spellings: Spellings = {"bracketed from the left": leftwards}
        if all(each.kind == "^" for each in signs):
            upper = [(start + 1, stop) for start, stop in floors[1:]]
            inner = (x for each in upper[:-1] for x in ("^(", each))
            spellings["bracketed from the right"] = (floors[0], *inner, floors[-1], ")" * (len(signs) - 1))
        self.notes.ask("tower", (base.start, end), spellings)

    def _ask_of_right_action(self, bracket: Token, name: Token) -> None:
        """Books that multiply left to right write the image of 2 as (2)σ."""
        match contents(bracket):
            case [point] if point.kind in point_lists.POINTS and len(point.text) == 1:
                spellings: Spellings = {"the point's image": (name.span, bracket.span)}
                spellings["a product"] = (bracket.span, " * ", name.span)
                self.notes.ask("image", (bracket.start, name.end), spellings)

    def atom(self, cursor: Cursor) -> Node:
        item = cursor.take()
        if isinstance(item, Member):
            return Constant(item.value)
        if isinstance(item, Bracket):
            return self.bracket(item)
        if item.kind in point_lists.POINTS:
            return self.forms.points([item], "")
        if item.kind == "coercion":
            return constructors.coercion(item, cursor, self.forms)
        if item.kind != "word":
            raise out_of_place(item)
        if item.text not in self.names.defined and is_built_in(item):
            return self.call(item, cursor)
        if constructors.is_constructor(item, cursor.peek()) and item.text[0].isupper():
            return self.call(item, cursor)
        return self.name(item, cursor.peek(), cursor.peek(1))

    def name(self, word: Token, after: Token, then: Token) -> Node:
        self.names.require(word)
        if word.text not in self.names.defined:
            return Cycles([])
        match after:
            case Bracket("{", items=[_, _, *_]) | Bracket("(", items=[Bracket("{")]) if _is_a_set(after):
                message = "This looks like the image of a set, which is no permutation."
                raise PermcalcError("out_of_place", message, after.span, f"Ask for each point, as in {word.text}(1).")
            # Before another cycle, as in σ(1)(23), it is one too.
            case Bracket("(" | "[", items=[point]) if point.kind in point_lists.POINTS and then.kind != "(":
                if len(point.text) == 1 or self.forms.could_be_one_point(point, self.names.points):
                    spellings: Spellings = {"a product": (word.span, " * ", after.span)}
                    spellings["the point's image"] = (f"{point.text}^", word.span)
                    self.notes.ask("image", (word.start, after.end), spellings)
        return Name(word.text)

    def call(self, name: Token, cursor: Cursor) -> Node:
        if constructors.is_constructor(name, cursor.peek()):
            return constructors.constructor(name, cursor, self.forms)
        if name.text in OPERATIONS and cursor.peek().kind == "(":
            bracket = cursor.take()
            self.forms.program = self.forms.program or CALLS[name.text].program
            parts = (
                [[bracket]] if point_lists.are_points(contents(bracket)) else list(split_at_commas(contents(bracket)))
            )
            is_commutator = CALLS[name.text].gives == "commutator"
            if len(parts) == (2 if is_commutator else 1):
                inverses = [Raised(self.expression(part), [-1]) for part in parts]
                return Commutator(*inverses) if is_commutator else inverses[0]
        if name.text in FUNCTIONS and name.text not in OPERATIONS:
            message = f"{name.text} does not give a permutation, so it cannot stand here."
            raise PermcalcError("out_of_place", message, name.span, "Ask for an order or a sign by itself.")
        hint = "Write, say, Permutation(1, 2, 3), Cycles[{{1, 2, 3}}], Inverse(p) or Comm(p, q)."
        raise PermcalcError("bad_call", f"{name.text} needs its own arguments after it.", name.span, hint)

    def exponent_without_caret(self, cursor: Cursor) -> int | None:
        length = 2 if cursor.peek().kind == "-" else 1
        first, digits, after = cursor.peek(), cursor.peek(length - 1), cursor.peek(length)
        if digits.kind != "number" or after.kind in ("number", "arrow", ","):
            return None
        text = "".join(cursor.take().text for _ in range(length))
        self.note("bare_exponent", shorten(text))
        return exponents.whole_number(text, (first.start, digits.end))

    def exponent(self, cursor: Cursor) -> int | Node:
        caret = cursor.take()
        if caret.kind == "'":
            self.note("prime")
            return -1
        if caret.kind == "superscript":
            return exponents.whole_number(caret.text, caret.span)
        item = cursor.peek()
        if item.kind in ("number", "-", "+"):
            taken = [cursor.take()] if item.kind == "number" else [cursor.take(), cursor.take()]
            if (power := _signed_number(taken)) is not None:
                return power
            if isinstance(unsigned := self.bracketed_exponent(taken[1]), int):
                return -unsigned if item.kind == "-" else unsigned
            raise exponents.missing((caret.start, item.end))
        if item.kind not in ("word", "member", "(", "[", "{", "begin", "coercion") or (
            item.kind == "{" and not contents(item)
        ):
            raise exponents.missing(caret.span)

        exponent = self.bracketed_exponent(item)
        if exponent is None:
            exponent = self.atom(cursor)
        else:
            cursor.take()
        if isinstance(exponent, Cycles) and item.kind == cursor.peek().kind == "(" and cursor.peek().gap == TOUCHING:
            rest = item.end, cursor.end_of(lambda each: each.kind == "(" and each.gap == TOUCHING)
            spellings: Spellings = {"relabelled by one cycle": (item.span, " * ", rest)}
            spellings["relabelled by all"] = ("(", item.span, rest, ")")
            self.notes.ask("reach", (item.start, rest[1]), spellings)
        return exponent

    def bracketed_exponent(self, item: Token) -> int | Node | None:
        """Read ^(2), ^{-1}, ^(2+1) and the doubtful ^(12); return None for any other exponent."""
        while item.kind == "{" and len(contents(item)) == 1 and isinstance(contents(item)[0], Bracket):
            item = contents(item)[0]
        match item:
            case Bracket("(", items=[Token("number", run) as token]) if len(run) > 1 and could_be_cycle(run):
                self.notes.ask("exponent", item.span, {"a relabelling": f"({' '.join(run)})", "a power": f"{{{run}}}"})
                return Cycles([self.forms.cycle_points(point_lists.characters_of(token))])
            case Bracket("(" | "{") if (power := _signed_number(item.items)) is not None:
                return power
            case Bracket("(" | "{") if exponents.is_arithmetic(item.items):
                return exponents.Arithmetic(item).value()
        return None

    def bracket(self, bracket: Bracket) -> Node:
        items = bracket.items
        if point_lists.are_points(items) or bracket.kind in ("begin", '"'):
            return self.expression(items, "" if bracket.kind == '"' else bracket.kind)
        parts = list(split_at_commas(items))
        members = [part[0] for part in parts if len(part) == 1 and constructors.is_point_list(part[0])]
        if len(members) == len(parts) and (node := lists.list_of_cycles(bracket, members, self.forms)):
            return node
        if len(parts) == 1:
            return self.expression(items, bracket.kind)
        if len(parts) == 2 and bracket.kind == "[":
            self.note("commutator")
            return Commutator(self.expression(parts[0]), self.expression(parts[1]))
        if items[0].kind == "word" and bracket.kind == "(":
            raise point_lists.letter_as_point(items[0])
        message = "This is a list of several permutations, but one is wanted."
        hint = "Multiply them side by side, or write a commutator as [x, y]."
        raise PermcalcError("several_permutations", message, span_of(items), hint)


def _is_a_set(bracket: Token) -> bool:
    return bracket.gap == TOUCHING and all(each.kind in ("number", ",") for each in leaves([bracket]))


def _is_no_sign(item: Token) -> bool:
    return item.kind not in ("*", "/")


def is_built_in(word: Token) -> bool:
    return word.text in constructors.NAMES or word.text in FUNCTIONS


def _bound_as_in(program: str, items: list[Token]) -> list[Token]:
    """Add the brackets that a program implies. GAP joins cycles first, and Python's ^ binds last."""
    if program == "SymPy":
        stretches = [list(run) for _, run in groupby(items, key=lambda item: item.text == "^")]
        if len(stretches) == 1 or any(point_lists.are_points(each) and each[0].text != "^" for each in stretches):
            return items
        return [each[0] if len(each) == 1 else bracketed(each) for each in stretches]
    stretches = [list(run) for _, run in groupby(items, key=is_comma_cycle)]
    if len(stretches) == 1:
        return items
    return [item for each in stretches for item in ([bracketed(each)] if is_comma_cycle(each[0]) else each)]


def _require_number_as_factor(cursor: Cursor, bracket: str) -> None:
    """A bare 1 or 231 is a factor only where signs set it apart. Elsewhere it is more likely a slip."""
    before, number, after = cursor.peek(-1), cursor.peek(), cursor.peek(1)
    if after.kind == "^" and cursor.peek(2).kind in ("(", "word"):
        message = f"{shorten(number.text)}^… asks for the image of a point, but a permutation is wanted here."
        raise PermcalcError("out_of_place", message, number.span, "Ask for an image by itself, on the Explain page.")
    is_set_apart = before.kind in ("", "*", "/") and after.kind in ("", "*", "/", "^", "superscript")
    if not is_set_apart or (bracket and number.text != "1"):
        raise out_of_place(number)


def _signed_number(items: list[Token]) -> int | None:
    match items:
        case [Token("number")] | [Token("-" | "+"), Token("number")]:
            return exponents.whole_number("".join(item.text for item in items), span_of(items))
    return None


def is_comma_cycle(item: Token) -> bool:
    return item.kind == "(" and [inner.kind for inner in contents(item)[:2]] == ["number", ","]


def _is_empty_cycle(item: Token) -> bool:
    return item.kind == "(" and not contents(item)
