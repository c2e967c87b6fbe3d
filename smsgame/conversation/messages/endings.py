"""The ending, the score, and the next game."""

from engine.cards import Card
from engine.events import Ending
from smsgame.conversation.messages.base import Fact, Message, Seat, Time, Words
from smsgame.table.waits import Closure


class Won(Message):
    who: Seat


class AllAgreed(Message):
    accused: Card


class Unsolved(Message):
    closure: Closure | None
    ending: Ending


class Reveal(Message):
    suspect: Card
    facts: tuple[Fact, ...]


class Confession(Message):
    suspect: Card
    words: str


class YouKnew(Message):
    at: Time
    blocked: int
    won: bool


class NeverFound(Message):
    at: Time
    killer: Card


class CluesSeen(Message):
    clues: int


class FrameHeld(Message):
    suspect: Card
    cards: int
    blocked: int


class Wins(Message):
    who: Seat
    wins: int


class GroupScore(Message):
    players: Words


class SoloScore(Message):
    games: int
    wins: int


class NoScore(Message): ...


class OfferNew(Message): ...


class OfferAgain(Message): ...


class TryNext(Message):
    games: int
    solo: bool


class Invitation(Message):
    host: str


class GameYouFollowed(Message):
    winner: str | None


class CulpritWas(Message):
    culprit_word: str
    suspect: str
    confession: str | None
    framed: bool
