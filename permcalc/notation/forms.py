"""The forms that set out points: cycles, one-line, two-line and arrows."""

from __future__ import annotations

from collections.abc import Iterable

from permcalc.algebra.permutation import unchecked
from permcalc.errors import PermcalcError, shorten
from permcalc.notation import numbers
from permcalc.notation.brackets import empty_place, span_of
from permcalc.notation.notes import Notes
from permcalc.notation.runs import PointStyle
from permcalc.notation.tokens import Token
from permcalc.notation.tree import Constant, Cycles


class Forms:
    """Reads flat stretches of one text, and remembers the range of the points written."""

    def __init__(self, style: PointStyle, notes: Notes) -> None:
        self.style = style
        self.notes = notes
        self.written: set[int] = set()

    def read(self, items: list[Token], bracket: str) -> Cycles | Constant:
        """Read the items inside one kind of bracket; "" means none."""
        if not items:
            return Cycles([])
        if any(item.kind == "arrow" for item in items):
            return self.arrows(items)
        rows = numbers.rows(items, lines_count=bracket != "begin")
        if not rows:
            return Cycles([])
        is_cycle = bracket in ("(", "begin")
        if len(items) == 1 and len(items[0].text) > 1:
            if is_cycle:
                return self._cycle(self.style.read_run(items[0], self.notes))
            return self._one_line_digits(items[0])
        if len(items) == 1 and items[0].text == "1" and not bracket:
            return Cycles([])

        tokens = rows[0] if len(rows) == 1 else [token for row in rows for token in row]
        repeats = len(set(map(numbers.point, tokens))) < len(tokens)
        if len(tokens) == 2 and (len(rows) == 2 or not bracket) and (table := self._from_two_runs(*tokens)):
            return table
        if len(rows) > 1 and (table := self._from_rows(rows, items, bracket, repeats)):
            return table
        may_be_flattened = bracket in ("(", "") or any(item.kind == ";" for item in items)
        if repeats and may_be_flattened and (table := self._from_flattened_rows(tokens)):
            return table
        return self._cycle(self.cycle_points(tokens)) if is_cycle else self.one_line(tokens)

    def _cycle(self, points: list[int]) -> Cycles:
        self.written.update(points)
        return Cycles([points])

    def _constant(self, pairs: Iterable[tuple[int, int]]) -> Constant:
        images = dict(pairs)
        self.written.update(images)
        return Constant(unchecked({point: image for point, image in images.items() if point != image}))

    def cycle_points(self, tokens: list[Token]) -> list[int]:
        """Read a cycle in which every number is one point."""
        points = list(map(numbers.point, tokens))
        if len(set(points)) < len(points):
            numbers.refuse_repeats(tokens, "this cycle", "A cycle names each point once, and closes by itself.")
        for token in tokens:
            if token.text[0] == "0" and len(token.text) > 1:
                self.notes.add(
                    f"Read {shorten(token.text)} as the point {numbers.point(token)}. "
                    "Write a large number without commas or spaces in it."
                )
        self.written.update(points)
        return points

    def one_line(self, tokens: list[Token]) -> Constant:
        hint = "For a cycle, use round brackets."
        numbers.refuse_repeats(tokens, "this list of images", hint)
        images = list(map(numbers.point, tokens))
        first = 0 if 0 in images else 1
        last = first + len(images) - 1
        for token, image in zip(tokens, images, strict=True):
            if image > last:
                missing = min(set(range(first, last + 1)) - set(images))
                message = (
                    f"This list of images is not a rearrangement of {first}..{last}: "
                    f"it has {image} and lacks {missing}."
                )
                raise PermcalcError("not_a_permutation", message, token.span, hint)
        return self._constant(enumerate(images, first))

    def _one_line_digits(self, run: Token) -> Constant:
        try:
            table = self.one_line(numbers.digits_of(run))
        except PermcalcError:
            message = f"{shorten(run.text)} is not a list of images: its digits are not a rearrangement of 1..n."
            hint = "Separate the images, as in [2, 3, 1], or use round brackets for a cycle."
            raise PermcalcError("not_a_permutation", message, run.span, hint) from None
        self.notes.add(
            f"Read {run.text} as the list of images [{', '.join(run.text)}]. For a cycle, write ({' '.join(run.text)})."
        )
        return table

    def _from_two_runs(self, top: Token, bottom: Token) -> Constant | None:
        if len(top.text) == 1 or sorted(top.text) != sorted(bottom.text):
            return None
        self.notes.add("Read the two runs of digits as two-line form. For one cycle, put them on one line in brackets.")
        return self.two_line(numbers.digits_of(top), numbers.digits_of(bottom))

    def _from_rows(self, rows: list[list[Token]], items: list[Token], bracket: str, repeats: bool) -> Constant | None:
        """Read rows as two-line form, or return None where they are one row that wrapped."""
        marked = any(item.kind == "row" for item in items)
        if len(rows) > 2:
            if marked:
                message = f"Two-line form has two rows, but this has {len(rows)}."
                raise PermcalcError("bad_rows", message, span_of(rows[2]))
            return None
        top, bottom = rows
        if marked or repeats or not bracket:
            return self.two_line(top, bottom)
        if len(top) == len(bottom):
            self.notes.add(
                "Read the two lines as one row that wrapped. In two-line form, both rows hold the same points."
            )
        return None

    def _from_flattened_rows(self, tokens: list[Token]) -> Constant | None:
        points = list(map(numbers.point, tokens))
        half, odd = divmod(len(points), 2)
        if half < 2:
            return None
        if not odd and len(set(points[:half])) == half and set(points[:half]) == set(points[half:]):
            self.notes.add(
                f"Read these {len(points)} numbers as two-line form: {half} points, then their images. "
                "In a cycle, write each point once."
            )
            return self.two_line(tokens[:half], tokens[half:])
        seam, last = tokens[half], str(half + 1)
        if odd and points[:half] == list(range(1, half + 1)) and seam.text.startswith(last) and seam.text != last:
            message = f"The two rows of a two-line form seem to have run together at {seam.text}."
            raise PermcalcError("rows_ran_together", message, seam.span, "Put a space or a line end between them.")
        return None

    def two_line(self, top: list[Token], bottom: list[Token]) -> Constant:
        if len(top) != len(bottom):
            message = f"The rows differ in length: the top has {len(top)} points and the bottom {len(bottom)}."
            extra = top[len(bottom) :] or bottom[len(top) :]
            raise PermcalcError("bad_rows", message, span_of(extra), "Write one image under each point.")
        numbers.refuse_repeats(top, "the top row")
        numbers.refuse_repeats(bottom, "the bottom row")
        images = dict(zip(map(numbers.point, top), map(numbers.point, bottom), strict=True))
        for token in bottom:
            if numbers.point(token) not in images:
                message = f"{numbers.point(token)} is in the bottom row but not in the top row."
                raise PermcalcError("not_a_permutation", message, token.span, "Both rows hold the same points.")
        return self._constant(images.items())

    def arrows(self, items: list[Token]) -> Constant:
        images: dict[int, int] = {}
        targets: dict[int, Token] = {}
        for source, target in _arrow_ends(items):
            point, image = numbers.point(source), numbers.point(target)
            if images.get(point, image) != image:
                message = f"{point} is sent to both {images[point]} and {image}."
                raise PermcalcError("repeated_point", message, (source.start, target.end))
            if point not in images and image in targets:
                raise PermcalcError("repeated_point", f"Two points are sent to {image}.", target.span)
            images[point] = image
            targets[image] = target
        for image, target in targets.items():
            if image not in images:
                hint = f"Close the cycle, say with {image} → {min(images.keys() - targets.keys())}."
                raise PermcalcError("not_a_permutation", f"No arrow says where {image} goes.", target.span, hint)
        return self._constant(images.items())


def _arrow_ends(items: list[Token]) -> list[tuple[Token, Token]]:
    ends = []
    kinds = ["", *(item.kind for item in items), ""]
    for index, item in enumerate(items):
        before, after = kinds[index], kinds[index + 2]
        if item.kind == "number":
            if "arrow" not in (before, after):
                message = f"{shorten(item.text)} has no arrow."
                hint = "Write pairs such as 1 → 2, 2 → 1."
                if after == "number" and items[index + 1].text == "7":
                    hint = "A PDF copies ↦ as 7→. Remove each such 7."
                raise PermcalcError("bad_arrow", message, item.span, hint)
        elif item.kind == "arrow":
            if after in ("word", "-"):
                raise numbers.not_a_point(items[index + 1], items)
            if not before == after == "number":
                raise PermcalcError("bad_arrow", "An arrow needs a point on each side.", item.span)
            ends.append((items[index - 1], items[index + 1]))
        elif item.kind not in numbers.SEPARATORS and item.kind != "row":
            raise numbers.not_a_point(item, items)
        elif before != "number":
            raise empty_place(item)
    return ends
