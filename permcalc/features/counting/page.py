"""The counting page: colourings where colours are given, and otherwise the action."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

from permcalc import limits
from permcalc.algebra.catalog.construction import Polygon
from permcalc.algebra.counting.objects import plain_kind
from permcalc.drawing import latex
from permcalc.drawing.nets import coloring_drawer
from permcalc.drawing.picture import Picture
from permcalc.errors import blame, shorten
from permcalc.features.counting import action, colorings
from permcalc.features.counting.action import ActionAnswer
from permcalc.features.counting.colorings import ColoringsAnswer
from permcalc.features.counting.naming import Acted, acted
from permcalc.features.figures import tex_file
from permcalc.features.filters import with_subscripts
from permcalc.features.groups import typeset
from permcalc.features.groups.book import Book, Shown
from permcalc.features.groups.given import GivenGroup, given_group
from permcalc.features.models import FormValues, Query, from_form, given, within
from permcalc.features.routes import Download, Page

_MOST_DRAWN_OBJECTS = 6_000
# What fits in the LaTeX. A long number wraps in its cell, and so leaves room for fewer rows.
_ROWS_ON_A_PAGE, _DIGITS_ON_A_LINE, _DIGITS_ON_A_PAGE = 30, 25, 600
_LONGEST_SUM = 300  # characters
_WITHOUT_SUBGROUP = ("vertices", "edges", "faces", "diagonals", "pairs", "ordered pairs", "subsets", "conjugation")
# What stands in for the generators and objects of each classic, given its size.
_SHAPES = {
    "necklace": ("necklace {}", "points"),
    "bracelet": ("bracelet {}", "points"),
    "board": ("bracelet 4", "{0}x{0} board"),
    "turned board": ("C4", "{0}x{0} board"),
    "graphs": ("S{}", "pairs"),
}


class ShapeQuery(Query):
    shape: Literal["necklace", "bracelet", "board", "turned board", "graphs"]
    size: Annotated[int, within(1, limits.OBJECTS)]


@dataclass
class View:
    asked: FormValues
    book: Book
    objects: str  # what they are, in words
    subgroup: Shown | None
    colorings: ColoringsAnswer | None = None
    colors: str = ""  # how many, in words
    unflipped: int | None = None  # the beads of a necklace, whose turns alone count
    pictures: list[Picture] = field(default_factory=list)
    no_pictures: str = ""  # why there are none
    action: ActionAnswer | None = None
    acted: Acted | None = None


def shows_action(values: FormValues) -> bool:
    filled = {name for name, value in values.items() if value.strip()}
    return "generators" in values and ("set" in filled or filled.isdisjoint({"colors", "counts"}))


def page(values: FormValues) -> View | None:
    if "shape" in values:
        shape = from_form(ShapeQuery, values)
        values.pop("subgroup", None)
        values["generators"], values["on"] = (each.format(shape.size) for each in _SHAPES[shape.shape])
    if "generators" not in values:
        return None
    # A subgroup that is left in the form has no bearing on other objects that were asked for.
    with blame("on"):
        if plain_kind(values.get("on", "")) in _WITHOUT_SUBGROUP:
            values = {name: value for name, value in values.items() if name != "subgroup"}
    return _action_view(values) if shows_action(values) else _colorings_view(values)


def _view(query: action.ObjectsQuery, values: FormValues, read: GivenGroup, degree: int) -> View:
    book, kind = Book(read), plain_kind(query.on)
    subgroup = book.shown(read.subgroup(query.subgroup), as_given=True) if query.subgroup else None
    words = {"conjugation": "elements", "points": "beads" if book.is_of_beads else "points"}
    objects = "cells" if re.match("board|[0-9]+(?: ?(?:x|by)|$| board| grid)", kind) else words.get(kind, kind)
    return View(given(type(query), values), book, f"{degree:,} {objects if degree != 1 else 'object'}", subgroup)


def _action_view(values: FormValues) -> View:
    query = from_form(action.ActionQuery, values)
    read = given_group(query)
    found = action.action(query, read)
    view = _view(query, values, read, found.degree)
    view.action, view.acted = found, acted(view.book, found)
    return view


def _colorings_view(values: FormValues) -> View:
    counted = colorings.Counted(query := from_form(colorings.ColoringsQuery, values))
    answer, found = colorings.colorings(query, counted), counted.colorings
    view = _view(query, values, counted.given, answer.degree)
    view.colorings, view.colors = answer, f"{found.colors:,} colour{'s' if found.colors != 1 else ''}"
    if found.every_color and not found.counts:
        view.colors += ", all of them used"
    if found.counts:
        view.colors += f", used {shorten(', '.join(map(str, found.counts)), 100)} times"
    shape = counted.given.named.shape if counted.given.named else None
    if isinstance(shape, Polygon) and not shape.has_flips and plain_kind(query.on) not in ("cosets", "conjugation"):
        view.unflipped = shape.corners
    if found.count > limits.REPRESENTATIVES:
        view.no_pictures = (
            f"Pictures stop at {limits.REPRESENTATIVES} colourings, since more are too many to look through."
        )
    elif answer.representatives and 0 < len(answer.representatives) * answer.degree <= _MOST_DRAWN_OBJECTS:
        draw = coloring_drawer(found)
        view.pictures = [draw(tuple(color - 1 for color in each)) for each in answer.representatives]
    elif found.count and answer.degree:
        view.no_pictures = "There are no pictures, since these colourings have too many objects to search or to draw."
    return view


def burnside(view: View, answer: ColoringsAnswer) -> str:
    rows = [
        [latex.text(row.description), _monomial(row.cycles), latex.inline(row.fixed)]
        for row in answer.working[: limits.LISTING_ITEMS]
    ]
    columns = "".join(f"p{{{share}\\linewidth}}" for share in (0.32, 0.22, 0.34))
    header = ["Symmetries", "Cycles of each", "Colourings that each fixes"]
    digits = len(answer.total)
    per_page = _ROWS_ON_A_PAGE if digits < _DIGITS_ON_A_LINE else max(1, _DIGITS_ON_A_PAGE // digits)
    table = latex.tabular(columns, header, rows, per_page)
    more = "\n\nOnly the first rows are shown." if len(rows) < len(answer.working) or answer.omitted else ""
    terms = " + ".join(f"{row.count}·{row.fixed}" for row in answer.working)
    total = f"({terms})" if len(terms) < _LONGEST_SUM and not more else answer.total
    asked = latex.text(f"We colour the {view.objects} that G acts on with {view.colors}.").replace(" G ", " $G$ ")
    count = latex.inline(f"{total} / {answer.order} = {answer.count}")
    body = f"{table}{more}\n\nThe number of colourings is {count}."
    return (
        f"{typeset.introduction(view.book, view.subgroup)}\n{asked}\n\n\\begin{{flushleft}}\n{body}\n\\end{{flushleft}}"
    )


def _monomial(cycles: str) -> str:
    """Each factor stands alone, so that a narrow column can break between them."""
    return " ".join(latex.inline(with_subscripts(each)) for each in cycles.split())


def burnside_file(values: FormValues) -> Download:
    view = _colorings_view(values)
    assert view.colorings is not None
    return tex_file(burnside(view, view.colorings), "burnside.tex")


QUERIES: list[type[Query]] = [colorings.ColoringsQuery, action.ActionQuery, ShapeQuery]
_CONSTANTS = {"burnside": burnside, "shows_action": shows_action}
ROUTES = [
    Page("/count", "count", "count.html", page, QUERIES, constants=_CONSTANTS),
    Page("/count/burnside.tex", "burnside_tex", "count.html", burnside_file, QUERIES, constants=_CONSTANTS),
    action.ROUTE,
    colorings.ROUTE,
]
