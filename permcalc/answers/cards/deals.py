"""Shuffles, bridge and hold'em."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from permcalc import effort, limits
from permcalc.algebra.permutation import Compose, Permutation, product
from permcalc.answers.fields import Fields
from permcalc.answers.models import ComposedAnswer, ComposedQuery, Count, text, within
from permcalc.cards import bridge, deck, holdem, mixing, pbn, shuffles
from permcalc.errors import PermcalcError, blame
from permcalc.notation.reader import check_length


class ShuffleQuery(ComposedQuery):
    shuffles: Annotated[str, text("Shuffles in the order done, parted by commas.", "out, in, cut 10")]
    cards: Annotated[int | None, within(2, limits.DECK_CARDS, optional=True), Field(description="52 by default.")] = (
        None
    )


class ShuffleStep(BaseModel):
    name: str
    permutation: str


class Shuffled(ComposedAnswer):
    cards: int
    result: str = Field(description="Sends old position to new; 1 is the top.")
    order: Count
    deck: list[int] = Field(description="Old positions, from the top.")
    steps: list[ShuffleStep]
    replay: str = Field(description="`shuffles`, with each riffle replaced by how it fell.")
    riffle_distances: list[float] = Field(description="Total variation distance from random after 1 to 12 riffles.")


def shuffle(query: ShuffleQuery) -> Shuffled:
    """A chain of shuffles as one permutation."""
    cards = query.cards or len(deck.DECK)
    effort.expect(cards**2)
    with blame("shuffles"):
        check_length(query.shuffles)
        chain = shuffles.read_chain(query.shuffles, cards, query.compose)
    result = product([step.permutation for step in chain], "ltr")
    return Shuffled(
        notes=[note for step in chain for note in step.notes][: limits.NOTES],
        compose=query.compose,
        cards=cards,
        result=str(result),
        order=str(result.order()),
        deck=deck.order_after(result, cards),
        steps=[ShuffleStep(name=step.name, permutation=str(step.permutation)) for step in chain],
        replay=", ".join(str(step.permutation) if step.name == "riffle" else step.name for step in chain),
        riffle_distances=mixing.distances(cards),
    )


class DealQuery(ComposedQuery):
    shuffle: Annotated[str | None, text("A permutation of 1..52 to deal from. By default, a random one.", "I")] = None


def _chosen_shuffle(given: str | None, compose: Compose) -> tuple[Permutation, list[str]]:
    if not given or given.isspace():
        return deck.uniform_shuffle(), []
    fields = Fields(compose, shuffle=given)
    with blame("shuffle"):
        deck.require_fit(fields["shuffle"], len(deck.DECK))
    return fields["shuffle"], fields.notes


class BridgeQuery(DealQuery):
    board: Annotated[int | None, within(1, limits.BOARD_NUMBER, optional=True), Field(description="1 by default.")] = (
        None
    )
    dealer: Literal["N", "E", "S", "W"] | None = Field(None, description="By default, that of the board.")
    vulnerable: Literal["None", "NS", "EW", "All"] | None = Field(None, description="By default, that of the board.")
    rotation: Annotated[int | None, within(0, 3, optional=True), Field(description="Quarter turns clockwise.")] = None
    pbn: Annotated[
        str | None,
        text("A deal or a whole game in PBN.", "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"),
    ] = None


class BridgeSetQuery(BridgeQuery):
    boards: Annotated[int | None, within(1, limits.BOARDS_IN_A_SET, optional=True)] = None


class BridgeDeal(ComposedAnswer):
    shuffle: str
    board: int
    rotation: int
    seating: dict[str, str] = Field(description="Whose hand is at the top, right, bottom and left.")
    hands: dict[str, list[str]]
    hcp: dict[str, int]
    dealer: str = Field(examples=["N"])
    vulnerable: str = Field(examples=["None"])
    pbn: str


def bridge_deal(query: BridgeQuery) -> BridgeDeal:
    """A bridge deal: a random one, that of a shuffle, or one pasted as PBN."""
    if query.pbn and query.pbn.strip():
        if query.shuffle and query.shuffle.strip():
            raise PermcalcError("bad_parameter", "Give a shuffle or a PBN deal, not both.", field="pbn")
        with blame("pbn"):
            check_length(query.pbn)
            pasted = pbn.read(query.pbn, query.board)
        chosen, notes, board = bridge.shuffle_for(pasted.hands), pasted.notes, pasted.board
    else:
        (chosen, notes), board = _chosen_shuffle(query.shuffle, query.compose), bridge.board(query.board or 1)
    board = bridge.board(board.number, query.dealer or board.dealer, query.vulnerable or board.vulnerable)
    hands = bridge.deal(chosen)
    return BridgeDeal(
        notes=notes,
        compose=query.compose,
        shuffle=str(chosen),
        board=board.number,
        rotation=query.rotation or 0,
        seating=bridge.seating(query.rotation or 0),
        hands=hands,
        hcp={seat: bridge.high_card_points(hand) for seat, hand in hands.items()},
        dealer=board.dealer,
        vulnerable=board.vulnerable,
        pbn=pbn.export([(board, hands)]),
    )


def bridge_set(query: BridgeSetQuery) -> str:
    """Return a PBN file: the deal asked for, then new deals on the boards that follow."""
    effort.expect(300 * (query.boards or 1))
    first = bridge_deal(query)
    boards = [(bridge.Board(first.board, first.dealer, first.vulnerable), first.hands)]
    for number in range(first.board + 1, first.board + (query.boards or 1)):
        boards.append((bridge.board(number), bridge.deal(deck.uniform_shuffle())))
    return pbn.export(boards)


class HoldemQuery(DealQuery):
    players: Annotated[int, within(2, limits.HOLDEM_PLAYERS), Field(examples=[4])]


class PlayerHand(BaseModel):
    player: int
    best: list[str] = Field(description="The best five cards, the most telling first.")
    name: str = Field(examples=["Two pair"])
    description: str = Field(examples=["Two pair, kings and nines"])


class HoldemDeal(ComposedAnswer):
    shuffle: str
    hands: list[list[str]]
    burned: list[str]
    board: list[str]
    showdown: list[PlayerHand]
    winners: list[int]
    kicker: str | None = Field(description="The winning card, where a kicker decided against the next best hand.")


def holdem_deal(query: HoldemQuery) -> HoldemDeal:
    """A hand of Texas hold'em, dealt to the showdown."""
    chosen, notes = _chosen_shuffle(query.shuffle, query.compose)
    effort.expect_much()  # loading pokerkit would stall the serving process
    dealt = holdem.deal(chosen, query.players)
    result = holdem.showdown(dealt.hands, dealt.board)
    return HoldemDeal(
        notes=notes,
        compose=query.compose,
        shuffle=str(chosen),
        hands=dealt.hands,
        burned=dealt.burned,
        board=dealt.board,
        showdown=[
            PlayerHand(player=seat, best=hand.cards, name=hand.name, description=holdem.describe(hand))
            for seat, hand in enumerate(result.hands, 1)
        ],
        winners=result.winners,
        kicker=result.kicker,
    )
