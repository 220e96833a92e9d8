"""Colourings up to symmetry, with Burnside's table."""

import re
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from permcalc import limits
from permcalc.algebra.counting.colorings import monomial
from permcalc.errors import PermcalcError
from permcalc.features.counting.action import ObjectsQuery, action_arguments
from permcalc.features.groups.given import GivenGroup
from permcalc.features.groups.omitted import Omitted
from permcalc.features.models import ComposedAnswer, Count, Flag, digits, example, text, within
from permcalc.features.routes import Question


def _as_text(value: object) -> object:
    return ",".join(map(str, value)) if isinstance(value, list) else value


class ColoringsQuery(ObjectsQuery):
    model_config = example(colors=3)
    colors: Annotated[int | None, within(1, limits.COLORS, optional=True), Field(description="How many colours.")] = (
        None
    )
    counts: Annotated[str | None, BeforeValidator(_as_text), text("Or how many objects get each.", "2,2")] = None
    every_color: Annotated[Flag, Field(description="Count only the colourings that use every colour.")] = False


class BurnsideRow(BaseModel):
    description: str = Field(examples=["6 quarter turns about a face axis"])
    count: Count
    cycles: str = Field(description="Their cycles on the objects: x4^2 is two of length 4.")
    cycle_count: int
    fixed: Count = Field(description="The colourings that one of them fixes.")


class Term(BaseModel):
    colors: int
    ways: str = Field(description="The ways to choose so many of the colours, with the term's sign.")
    count: Count = Field(description="The colourings that use no others.")


class ColoringsAnswer(ComposedAnswer):
    count: Count
    degree: int = Field(description="The number of objects.")
    order: Count
    total: Count = Field(description="The sum of count times fixed, which divided by `order` is `count`.")
    cycle_index: str
    polynomial: str = Field(description="The count with k colours.")
    inventory: str | None
    working: list[BurnsideRow]
    inclusion_exclusion: list[Term] = Field(description="With `every_color`, ways times count adds up to `count`.")
    objects: list[str] | None
    representatives: list[list[int]] | None = Field(
        description="One colouring of each kind: each object's colour, from 1."
    )
    omitted: Omitted


class Counted:
    """A question's colourings, with their group."""

    def __init__(self, query: ColoringsQuery) -> None:
        colors = _colors(query)
        self.given = given = GivenGroup(query.generators, query, "generators")
        points, subgroup = action_arguments(query, given)
        try:
            self.colorings = given.group.colorings(colors, query.on, points, subgroup, every_color=query.every_color)
        except PermcalcError as error:
            error.field = "counts" if error.field == "colors" and query.counts else error.field or "generators"
            raise


def _colors(query: ColoringsQuery) -> int | list[int]:
    if not (query.counts and query.counts.strip()):
        if query.colors is None:
            raise PermcalcError("missing_parameter", "Give the number of colours, or their counts.", field="colors")
        return query.colors
    listed = query.counts.strip().strip("[]()")
    if len(listed) > 6 * limits.OBJECTS or not re.fullmatch(r"[0-9]{1,9}(?:(?:\s*[,;+]\s*|\s+)[0-9]{1,9})*+", listed):
        raise PermcalcError("bad_parameter", "counts must be whole numbers with commas, such as 2,2,2.", field="counts")
    counts = list(map(int, re.findall("[0-9]+", listed)))
    if query.colors not in (None, len(counts)):
        message = f"There are {len(counts)} counts, but the number of colours is {query.colors}."
        raise PermcalcError("bad_parameter", message, hint="Give only one of the two.", field="colors")
    return counts


def colorings(query: ColoringsQuery, counted: Counted) -> ColoringsAnswer:
    """How many colourings differ by more than a symmetry, with the working."""
    found = counted.colorings
    rows: list[BurnsideRow] = []
    omitted, size = [], 0
    for kind, fixed in found.rows:
        if (size := size + fixed.bit_length() // 3) > 2 * limits.LISTING_BYTES:
            omitted.append(f"The working is cut short, at {len(rows):,} of {len(found.rows):,} rows.")
            break
        cycles, number = monomial(kind.cycles), sum(count for _, count in kind.cycles)
        rows.append(
            BurnsideRow(
                description=kind.description,
                count=str(kind.count),
                cycles=cycles,
                cycle_count=number,
                fixed=digits(fixed),
            )
        )
    representatives = found.representatives()
    return ColoringsAnswer(
        **counted.given.how_read,
        count=digits(found.count),
        degree=found.degree,
        order=str(found.order),
        total=digits(found.total),
        cycle_index=found.cycle_index(),
        polynomial=found.polynomial(),
        inventory=found.inventory(),
        working=rows,
        inclusion_exclusion=[
            Term(colors=k, ways=str(ways), count=digits(n)) for k, ways, n in found.inclusion_exclusion()
        ],
        objects=list(map(found.objects.label, found.objects.members)) if representatives else None,
        representatives=[[color + 1 for color in each] for each in representatives] if representatives else None,
        omitted=omitted,
    )


ROUTE = Question("/api/group/colorings", colorings, "Groups", read=Counted)
