"""Decides whether a run of digits, such as (12), is several points or one."""

from __future__ import annotations

from dataclasses import dataclass

from permcalc.errors import PermcalcError, shorten
from permcalc.notation import numbers
from permcalc.notation.brackets import Bracket
from permcalc.notation.notes import Notes
from permcalc.notation.tokens import Token

_ADVICE = "If a point has two digits or is 0, separate the points with spaces: (1 10 2)."


def could_be_digits(run: str) -> bool:
    return "0" not in run and len(set(run)) == len(run)


@dataclass(slots=True)
class PointStyle:
    """How the rest of the text writes its points."""

    separators: bool = False
    large_points: bool = False

    def survey(self, items: list[Token]) -> None:
        previous = ""
        for item in items:
            if isinstance(item, Bracket):
                if numbers.is_flat(item.items):
                    self._survey_points(item, is_exponent=previous == "^")
                else:
                    self.survey(item.items)
            previous = item.kind

    def _survey_points(self, bracket: Bracket, is_exponent: bool) -> None:
        items = bracket.items
        if not items or items[0].kind != "number":
            return
        if len(items) > 1:
            self.separators |= bracket.kind in ("(", "begin")
        elif is_exponent or could_be_digits(items[0].text):
            return
        if not self.large_points:
            self.large_points = any(item.kind == "number" and len(item.text.lstrip("0")) > 1 for item in items)

    def read_run(self, run: Token, notes: Notes) -> list[int]:
        """Return the points of a cycle that holds only this run."""
        text = run.text
        if self.separators and (self.large_points or not could_be_digits(text)):
            value = numbers.point(run)
            spaced = f" For a cycle of its digits, write ({' '.join(text)})." if len(set(text)) == len(text) else ""
            notes.add(f"Read ({shorten(text)}) as the one point {value}, which stays fixed.{spaced}")
            return [value]
        if not could_be_digits(text):
            digits = numbers.digits_of(run)
            numbers.refuse_repeats(digits, "this cycle, where each digit is a point", _ADVICE)
            message = "There is a 0 in this run of digits, so it is unclear where each point ends."
            raise PermcalcError("zero_in_run", message, digits[text.index("0")].span, _ADVICE)
        if self.separators or self.large_points:
            notes.add(f"Read ({text}) as the cycle ({' '.join(text)}). For the one point {text}, write ({text},).")
        return list(map(int, text))
