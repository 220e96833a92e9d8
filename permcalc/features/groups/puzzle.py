"""A Rubik's cube's facets, and what a member does to them."""

from dataclasses import dataclass
from typing import Annotated

from permcalc.algebra.permutation import IDENTITY
from permcalc.drawing.nets import rubik_net
from permcalc.drawing.picture import Picture
from permcalc.features.groups.book import Book
from permcalc.features.groups.queries import GroupQuery
from permcalc.features.groups.topics import Topic
from permcalc.features.models import text
from permcalc.notation.elements.moves import Moves


class PuzzleQuery(GroupQuery):
    a: Annotated[str | None, text("Some moves.", "R U")] = None


@dataclass
class View:
    moves: list[str]
    solved: Picture
    moved: Picture | None


def puzzle(query: PuzzleQuery, book: Book) -> View | None:
    given, moves = book.given, book.names
    if not isinstance(moves, Moves):
        return None
    state = given.element(query.a) if query.a else None
    moved = rubik_net(moves.whole.edge, state) if state and state in given.group else None
    return View(list(moves.letters), rubik_net(moves.whole.edge, IDENTITY), moved)


TOPIC = Topic("puzzle", "The cube", puzzle)
