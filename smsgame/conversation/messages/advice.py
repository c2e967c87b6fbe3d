"""Menus, the facts that bear on a move, and HINT."""

from engine.cards import Back, Card, Kind
from smsgame.conversation.messages.base import Message, Seat


class MenuLine(Message):
    number: int
    move: Message
    fact: Message | None
    card: Kind | None = None


class ReplyWith(Message):
    lines: int
    briefly: bool = False


class PlanNext(Message):
    first_time: bool


class TriedToSolve(Message):
    who: Seat


class SeenThere(Message):
    card: Card
    certain: bool


class MayBeClue(Message): ...


class MayBeSuspect(Message): ...


class HasBacks(Message):
    who: Seat
    back: Back
    count: int


class ShowsCards(Message):
    count: int


class IsCleared(Message): ...


class FreshCard(Message): ...


class Hint(Message):
    move: Message
    reason: Message
    your_turn: bool


class BecauseSeen(Message):
    card: Card
    certain: bool


class BecauseClue(Message):
    back: Back


class BecauseSuspect(Message): ...


class BecauseShows(Message):
    count: int


class BecauseCleared(Message):
    suspect: Card


class BecauseFresh(Message): ...


class BecauseSolves(Message): ...


class WatchOut(Message):
    who: Seat
