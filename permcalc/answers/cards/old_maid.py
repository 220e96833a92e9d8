"""Old Maid's questions. Pages and JSON see a room only as a `RoomView`, which holds no hidden card."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from permcalc import limits
from permcalc.algebra.permutation import Permutation
from permcalc.answers.models import Answer, Query, within
from permcalc.cards.deck import SYSTEM_RANDOM
from permcalc.cards.old_maid import room as rooms
from permcalc.cards.old_maid import rules
from permcalc.cards.old_maid.room import Room
from permcalc.cards.old_maid.store import Store
from permcalc.errors import PermcalcError

Name = Annotated[str, Field(json_schema_extra={"maxLength": limits.NAME_CHARACTERS})]


class RoomQuery(Query):
    room: Annotated[Name, Field(description="The room's name.", examples=["Algebra"])]


class JoinQuery(RoomQuery):
    name: Annotated[Name, Field(description="Your name.", examples=["Player 1"])]


class CreateQuery(JoinQuery):
    players: Annotated[int, within(2, limits.ROOM_PLAYERS), Field(examples=[3])]


class MoveQuery(RoomQuery):
    action: Literal["shuffle", "offer", "draw", "computers", "rematch", "leave"]
    version: Annotated[
        int | None,
        within(0, 2**53, optional=True),
        Field(description="The version that you saw. Needed to shuffle, offer or draw."),
    ] = None
    position: Annotated[int | None, within(1, 52, optional=True), Field(description="The card to draw, from 1.")] = None


class Player(BaseModel):
    name: str
    computer: bool
    left: bool
    cards: int
    discards: list[tuple[str, str]]


class RoomView(Answer):
    """Seats are indices into `players`."""

    room: str
    version: int
    size: int
    phase: Literal["waiting", "offer", "draw", "over"]
    players: list[Player]
    you: int | None
    hand: list[str] = Field(description="Your own cards.")
    drawn: str | None = Field(description="The last card that you drew, unless another player now holds it.")
    dealer: int
    turn: int | None
    holder: int | None = Field(description="Whose hand is being offered.")
    drawer: int | None = Field(description="Who draws from it.")
    idle_seconds: float
    events: list[str]
    loser: int | None
    queen: str | None = Field(description="The loser's card, once the game is over.")
    shuffle: str | None = Field(description="Null until the game is over.")
    dealt: list[list[str]] | None = Field(description="The hands that the shuffle dealt. Null until then too.")


@dataclass(frozen=True)
class Visitor:
    """Someone at the rooms, known by a hash of their cookie."""

    store: Store
    idle_seconds: float
    key: str


def create(query: CreateQuery, visitor: Visitor) -> RoomView:
    """Open a room and take its first seat."""
    empty = Room(rooms.tidy_name(query.room, "room"), query.players)
    room = rooms.join(empty, rooms.tidy_name(query.name, "name"), visitor.key, visitor.store.clock(), SYSTEM_RANDOM)
    visitor.store.create(room)
    return _view(room, visitor)


def join(query: JoinQuery, visitor: Visitor) -> RoomView:
    """Take a seat. The game starts when the room is full."""
    where, name, store = rooms.tidy_name(query.room, "room"), rooms.tidy_name(query.name, "name"), visitor.store
    room = store.change(where, lambda room: rooms.join(room, name, visitor.key, store.clock(), SYSTEM_RANDOM))
    return _view(room, visitor)


def enter(query: CreateQuery, visitor: Visitor) -> RoomView:
    """Join the room, or open it where there is none."""
    try:
        return join(query, visitor)
    except PermcalcError as error:
        if error.code != "not_found":
            raise
    return create(query, visitor)


def look(query: RoomQuery, visitor: Visitor) -> RoomView:
    """The room as you may see it. Looking also lets a computer or an idle player move."""
    store, idle = visitor.store, visitor.idle_seconds
    room = store.load(rooms.tidy_name(query.room, "room"))
    if rooms.is_move_due(room, store.clock(), idle):
        room = store.change(room.name, lambda room: rooms.move_if_due(room, store.clock(), idle, SYSTEM_RANDOM))
    return _view(room, visitor)


def move(query: MoveQuery, visitor: Visitor) -> RoomView:
    """Shuffle, offer or draw on your turn; add computers, ask for a rematch or leave."""
    where = rooms.tidy_name(query.room, "room")
    return _view(visitor.store.change(where, lambda room: _act(room, query, visitor)), visitor)


def _act(room: Room, query: MoveQuery, visitor: Visitor) -> Room:
    seat, now = room.seat_of(visitor.key), visitor.store.clock()
    if seat is None:
        raise PermcalcError("forbidden", "You have no seat in this room.", hint="A seat needs cookies.")
    if query.action == "leave":
        return rooms.leave(room, seat, now, SYSTEM_RANDOM)
    if query.action == "computers":
        return rooms.fill_with_computers(room, now, SYSTEM_RANDOM)
    if query.action == "rematch":
        return rooms.rematch(room, now, SYSTEM_RANDOM)
    if _needed(query.version, "version") != room.version:
        raise PermcalcError("conflict", "That move is stale: the game moved on before it arrived, so it did not count.")
    if query.action == "shuffle":
        return rooms.shuffle_hand(room, seat, SYSTEM_RANDOM)
    if query.action == "offer":
        return rooms.offer(room, seat, now)
    return rooms.draw(room, seat, _needed(query.position, "position"), now, SYSTEM_RANDOM)


def _needed(value: int | None, name: str) -> int:
    if value is None:
        raise PermcalcError("missing_parameter", f"This move needs the parameter {name}.", field=name)
    return value


def _last_drawn(room: Room, seat: int) -> str | None:
    card, hands = room.seats[seat].drawn, room.game.hands if room.game else ()
    return None if any(card in hand for at, hand in enumerate(hands) if at != seat) else card


def _view(room: Room, visitor: Visitor) -> RoomView:
    game, you = room.game, room.seat_of(visitor.key)
    loser = game.loser if game else None
    playing = game if loser is None else None
    shuffle = None if loser is None else room.shuffle
    return RoomView(
        notes=[],
        room=room.name,
        version=room.version,
        size=room.size,
        phase="waiting" if not game else "over" if not playing else "draw" if game.offered else "offer",
        players=[
            Player(
                name=seat.name,
                computer=seat.key is None,
                left=seat.left,
                cards=len(game.hands[at]) if game else 0,
                discards=list(game.discards[at]) if game else [],
            )
            for at, seat in enumerate(room.seats)
        ],
        you=you,
        hand=list(game.hands[you]) if game and you is not None else [],
        drawn=None if you is None else _last_drawn(room, you),
        dealer=room.dealer,
        turn=playing.turn if playing else None,
        holder=playing.holder if playing else None,
        drawer=playing.next_with_cards(playing.holder) if playing else None,
        idle_seconds=visitor.idle_seconds,
        events=list(room.events),
        loser=loser,
        queen=game.hands[loser][0] if game and loser is not None else None,
        shuffle=shuffle,
        dealt=rules.dealt_hands(Permutation(shuffle), room.size, room.dealer) if shuffle else None,
    )
