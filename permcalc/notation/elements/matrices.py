"""The members of a linear group, as matrices."""

from __future__ import annotations

import re
from dataclasses import dataclass

from permcalc.algebra.catalog.matrix_groups import MatrixGroup
from permcalc.algebra.catalog.rings import Field, Matrix
from permcalc.algebra.permutation import Permutation
from permcalc.notation.doubts import as_arrows
from permcalc.notation.elements.base import Mirrored, refusal
from permcalc.notation.elements.literals import LiteralGrammar, LiteralNotation
from permcalc.notation.paste.clean import Source
from permcalc.notation.syntax import exponents
from permcalc.notation.syntax.brackets import Bracket, contents, split_at
from permcalc.notation.syntax.tokens import LINE, SUPERSCRIPTS, Token

_TERM = r"(?P<sign>[-+]?)(?=[0-9z])(?P<times>[0-9]*)\*?(?P<z>z\^?(?P<power>[0-9]+)?)?"
_A_TERM = r"(?:(?:[0-9]{1,3} ?\*? ?)?z(?:\^[0-9]{1,3}|[²³⁴-⁹])?|[0-9]{1,3})"
_ENTRY = re.compile(rf"(?<=[\[,&\\}}]) *-?{_A_TERM}(?: ?[-+] ?{_A_TERM})*(?= *[\],&\\])")
_WORKED_OUT = 987_654_000
_IN_A_ROW = frozenset({"number", "-", ",", "&"})


@dataclass(frozen=True, eq=False, repr=False)
class Matrices(Mirrored, LiteralNotation):
    whole: MatrixGroup

    @property
    def writes_cycles(self) -> bool:
        return len(self.whole.scalars) > 1

    def element(self, matrix: Matrix) -> Permutation | None:
        found = self.whole.element(matrix)
        return None if found is None else self.mirrored(found)

    def write(self, member: Permutation) -> str:
        if (matrix := self.whole.matrix(self.mirrored(member))) is None:
            return str(member)
        entries, size = list(map(self.whole.ring.write, matrix)), self.whole.size
        return "[[" + "],[".join(",".join(entries[at : at + size]) for at in range(0, len(entries), size)) + "]]"

    @property
    def how_to_write(self) -> str:
        name, size = self.whole.name or "this group", self.whole.size
        if size == 2:
            return f"A member of {name} is a matrix, row by row, such as [[1,1],[0,1]]."
        return f"A member of {name} is a matrix of {size} rows, each in brackets, as [[1,1],[0,1]] is for 2."

    @property
    def grammar(self) -> type[MatrixGrammar]:
        return MatrixGrammar


class MatrixGrammar(LiteralGrammar[Matrices]):
    def minus_one(self) -> Permutation | None:
        places = range(self.notation.whole.size)
        return self.notation.element(
            tuple(self.notation.whole.ring.of(-(row == column)) for row in places for column in places)
        )

    def survey(self, items: list[Token], defined: set[str]) -> list[Token]:
        """A page may print a matrix as (4563), without its rows."""
        inside = contents(items[0]) if len(items) == 1 and items[0].kind == "(" else []
        if all(item.kind in ("number", ",") for item in inside) and not _rows(inside, "("):
            numbers = [item.text for item in inside if item.kind == "number"]
            entries = numbers if len(numbers) != 1 else list(numbers[0])
            whole = self.notation.whole
            if len(entries) == 4 == whole.size**2 and all(len(x) < 3 and int(x) < whole.ring.size for x in entries):
                matrix = "[[{},{}],[{},{}]]".format(*entries)
                self.notes.ask("member", items[0].span, {"a matrix": matrix, "a cycle": as_arrows(entries)})
        return super().survey(items, defined)

    def is_list(self, bracket: Bracket) -> bool:
        return not _rows(bracket.items, bracket.kind) and (bracket.kind == "{" or super().is_list(bracket))

    def literal(self, items: list[Token], bracket: str) -> Permutation | None:
        if not (rows := _rows(items, bracket)):
            return None
        whole = self.notation.whole
        if list(map(len, rows)) != [whole.size] * whole.size:
            size = "two" if whole.size == 2 else whole.size
            raise refusal(f"A matrix here has {size} rows of {size} numbers.", *items, code="bad_rows")
        matrix = tuple(self._entry(entry, items) for row in rows for entry in row)
        if (value := self.notation.element(matrix)) is None:
            found, modulus = whole.ring.determinant(matrix), f" mod {whole.ring.size}"
            shown = whole.ring.write(found) + modulus * (not isinstance(whole.ring, Field))
            cause = "" if whole.allows(found) else f": its determinant is {shown}"
            raise refusal(f"This matrix is not in {whole.name or 'the group'}{cause}.", *items, code="not_a_member")
        return value

    def prepare(self, source: Source) -> None:
        """Work out each entry that is a polynomial in z, and leave a number in its place that no one would type."""
        if isinstance(field := self.notation.whole.ring, Field):
            found = (each for each in _ENTRY.finditer(source.text) if "z" in each[0])
            source.edit([(*each.span(), f" {_WORKED_OUT + _polynomial(each[0], field)}") for each in found])

    def _entry(self, number: int, items: list[Token]) -> int:
        ring = self.notation.whole.ring
        if not isinstance(ring, Field) or abs(number) < ring.p:
            return ring.of(number)
        if 0 <= number - _WORKED_OUT < ring.size:
            return number - _WORKED_OUT
        message = f"In the field of {ring.size} elements {ring.p} is 0, so write an entry as a polynomial in z."
        raise refusal(message, *items, code="bad_rows")


def _polynomial(text: str, field: Field) -> int:
    terms = list(re.finditer(_TERM, text.replace(" ", "").translate(SUPERSCRIPTS)))
    times = [field.of(int(each["sign"] + (each["times"] or "1"))) for each in terms]
    return field.dot(times, (field.power(field.p, int(each["power"] or bool(each["z"]))) for each in terms))


def _rows(items: list[Token], bracket: str) -> list[list[int]] | None:
    """Return the rows of numbers that these items set out, or None where they are no matrix."""
    listed = [item for item in items if item.kind not in (",", ";")]
    rows: list[list[Token]] = [[]]
    if bracket and len(listed) > 1 and all(item.kind == bracket for item in listed):
        rows = list(map(contents, listed))
        # Cycles in round brackets look like rows, so only two pairs are taken for a matrix there.
        if (bracket == "(" and [len(split_at(row, ",")) for row in rows] != [2, 2]) or len(listed) == len(items):
            return None
    else:
        for item in items:
            if item.kind in ("row", ";", "/") or (item.gap == LINE and rows[-1] and rows[-1][-1].kind == "number"):
                rows.append([])
            if item.kind not in ("row", ";", "/"):
                rows[-1].append(item)
    rows = [row for row in rows if row]
    if len(rows) < 2 or not all(item.kind in _IN_A_ROW for row in rows for item in row):
        return None
    numbers = [_numbers(row) for row in rows]
    # Two long rows are two-line form.
    return None if len(rows) == 2 and len(numbers[0]) > 3 else numbers


def _numbers(row: list[Token]) -> list[int]:
    numbers = []
    for at, item in enumerate(row):
        if item.kind == "number":
            sign = -1 if at and row[at - 1].kind == "-" else 1
            numbers.append(sign * exponents.whole_number(item.text, item.span))
        elif item.kind == "-" and [each.kind for each in row[at + 1 : at + 2]] != ["number"]:
            raise refusal("A minus sign in a matrix stands before a number.", item, code="out_of_place")
    return numbers
