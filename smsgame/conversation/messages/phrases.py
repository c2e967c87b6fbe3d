"""Pieces that other messages are built from: cards, lists, times, moves and places."""

from typing import Annotated

from engine.cards import Back, Card, Kind
from smsgame.conversation.drafts import Action
from smsgame.conversation.messages.base import As, Fact, Message, Seat


class You(Message): ...


class Person(Message):
    who: Seat


class Name(Message):
    name: str
    bot: bool


class BotName(Message):
    number: int


class ForgottenName(Message):
    number: int


class Colour(Message):
    back: Annotated[Back, As.CHOICE]


class ColourCount(Message):
    count: int
    back: Back


class CardKind(Message):
    kind: Annotated[Kind, As.CHOICE]


class ClueCard(Message):
    back: Back
    handle: str


class SuspectCard(Message):
    """For one who shares a name with a player."""

    name: str


class ClueFact(Message):
    clue: Fact


class Held(Message):
    card: Card
    copies: int = 1
    cleared: bool = False


class ColouredCard(Message):
    back: Back
    card: Card


class HeldClue(Message):
    card: Card
    back: Back


class ActionName(Message):
    action: Action


class Numbered(Message):
    number: int
    option: Message


class AndList(Message):
    most: str
    last: str


class OrList(Message):
    most: str
    last: str


class Seconds(Message):
    seconds: int


class TimeOfDay(Message):
    hour: int
    minutes: str | None
    afternoon: bool


class DayAndTime(Message):
    weekday: int
    time: Message


class StealMove(Message):
    target: Seat
    back: Back


class SwapMove(Message):
    target: Seat
    back: Back
    card: Card


class SearchMove(Message):
    spot: int
    back: Back
    card: Card


class AskMove(Message):
    target: Seat


class CoopMove(Message): ...


class DiscardMove(Message):
    card: Card


class SolveMove(Message):
    suspect: Card


class Stealing(Message):
    who: Seat
    target: Seat
    back: Back


class Swapping(Message):
    who: Seat
    target: Seat
    back: Back


class Searching(Message):
    who: Seat
    spot: int


class Asking(Message):
    who: Seat
    target: Seat | None  # None is everyone


class Solving(Message):
    who: Seat


class AtSpot(Message):
    spot: int


class InPile(Message):
    deck: bool


class WithPlayer(Message):
    who: Seat


class Maybe(Message):
    place: Message
