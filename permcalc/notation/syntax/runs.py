"""Decides whether a run, such as (12) or (AB), is several points or one."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from permcalc.algebra.points import Point
from permcalc.errors import PermcalcError
from permcalc.notation.notes import Notes
from permcalc.notation.syntax import point_lists
from permcalc.notation.syntax.brackets import Bracket
from permcalc.notation.syntax.exponents import is_arithmetic
from permcalc.notation.syntax.tokens import Token

_ADVICE = "If a point has two digits or is 0, separate the points with spaces: (1 10 2)."
_LETTER_ADVICE = "If a point is a word, separate the points with spaces: (Ann Bob)."
_DIGITS = set("123456789")


def could_be_cycle(run: str) -> bool:
    is_plain = run.isalpha() or (run.isdigit() and "0" not in run)
    return is_plain and len(set(run)) == len(run)


def _are_all_points(cycles: list[list[Token]], split: bool) -> bool:
    """Say whether cycles list 1 to n, for an n past 9, just once each. With `split`, a lone run is its digits."""
    numbers = [item.text for each in cycles for item in each if item.kind == "number"]
    if split:
        runs = [each[0].text for each in cycles if len(each) == 1 and could_be_cycle(each[0].text)]
        numbers = [*(Counter(numbers) - Counter(runs)).elements(), *"".join(runs)]
    return len(numbers) > 9 and set(numbers) == set(map(str, range(1, len(numbers) + 1)))


@dataclass(slots=True)
class PointStyle:
    """How the rest of the text writes its points."""

    separators: bool = False
    large_points: bool = False
    is_printout: bool = False  # Then every number is one point.
    splits_runs: bool = False

    def survey(self, items: list[Token]) -> None:
        cycles = [each.items for each in items if isinstance(each, Bracket) and point_lists.are_points(each.items)]
        # Where (1) to (9) are written out, (10) is the next fixed point.
        if {each[0].text for each in cycles if len(each) == 1} >= _DIGITS or _are_all_points(cycles, split=False):
            self.separators = self.large_points = self.is_printout = True
        self.splits_runs |= _are_all_points(cycles, split=True)
        previous = ""
        for item in items:
            if isinstance(item, Bracket) and previous != "lcm" and not is_arithmetic(item.items[:2]):
                if point_lists.are_points(item.items):
                    self._survey_points(item, is_exponent=previous == "^")
                else:
                    self.survey(item.items)
            previous = item.text if item.kind == "word" else item.kind

    def _survey_points(self, bracket: Bracket, is_exponent: bool) -> None:
        items = bracket.items
        if not items or items[0].kind not in point_lists.POINTS:
            return
        if len(items) > 1:
            self.separators |= bracket.kind in ("(", "begin")
        elif is_exponent or could_be_cycle(items[0].text):
            return
        if not self.large_points:
            self.large_points = any(
                item.kind in point_lists.POINTS and len(item.text.lstrip("0")) > 1 for item in items
            )

    def read_run(self, run: Token, notes: Notes) -> list[Point]:
        """Return the points of a cycle that holds only this run."""
        text, spaced = run.text, " ".join(run.text[:40])
        if "_" in text or (
            self.separators and ((self.large_points and not self.splits_runs) or not could_be_cycle(text))
        ):
            if could_be_cycle(text) and not self.is_printout:
                notes.ask("run", run.span, {"a cycle of single points": " ".join(text), "one fixed point": f"{text},"})
            else:
                notes.add("one_point", text)
            return [point_lists.point(run)]
        characters = point_lists.characters_of(run)
        if not could_be_cycle(text):
            what, advice = ("digit", _ADVICE) if run.kind == "number" else ("letter", _LETTER_ADVICE)
            point_lists.refuse_repeats(characters, f"this cycle, where each {what} is a point", advice)
            message = "There is a 0 in this run of digits, so it is unclear where each point ends."
            raise PermcalcError("zero_in_run", message, characters[text.index("0")].span, _ADVICE)
        if (self.separators or self.large_points) and not self.splits_runs:
            notes.add("run_as_cycle", text, spaced)
        return list(map(point_lists.point, characters))
