"""The deal, turns, alerts and the ending."""

from engine.cards import Back, Card, Cards
from smsgame.conversation.messages.base import Deadline, Message, Seat, Time, Words
from smsgame.table.options import Guard


class GameOn(Message):
    you_start: bool
    bots: Words


class InLineUp(Message):
    suspect: Card
    traits: tuple[str, ...]


class YouWereDealt(Message):
    cards: Words


class StartingClue(Message):
    back: Back
    dealt: bool  # else it came with a seat that they took over
    meaning: Message


class Story(Message):
    story: str


class Aim(Message):
    briefly: bool = False


class YourTurn(Message):
    deadline: Deadline | None


class TheirTurn(Message):
    who: Seat
    deadline: Deadline | None


class WaitingForSleeper(Message):
    who: Seat
    morning: Time


class Hand(Message):
    cards: Words


class Reminder(Message):
    move: Message
    deadline: Deadline | None


class CanSolve(Message): ...


class NeedClues(Message):
    colours: tuple[Back, ...]


class NeedKiller(Message):
    killer: Card
    place: Message | None


class NeedAHunch(Message): ...


class Chasing(Message):
    suspect: Card
    place: Message | None


class NeedToFrame(Message):
    suspect: Card
    held: bool
    colours: tuple[Back, ...]


class AwaitingBlocks(Message):
    play: Message
    yours: bool
    deadline: Deadline | None


class AwaitingVerdict(Message):
    deadline: Deadline | None


class UnderWay(Message):
    play: Message
    at_stake: Cards = ()


class WillBlock(Message):
    deadline: Deadline


class WillAllow(Message):
    deadline: Deadline
    pass_closes: bool


class BlockOrPass(Message): ...


class ResultUnlessAllPass(Message):
    deadline: Deadline | None


class DoubtOrAgree(Message):
    who: Seat
    deadline: Deadline | None


class YouAreOut(Message): ...


class YouAreAway(Message):
    game_sleeps: bool


class Paused(Message):
    who: Seat
    may_resume: bool


class NudgeTip(Message): ...


class NotesTip(Message): ...


class BlockTip(Message):
    guard: Guard


class NeedBriefly(Message):
    suspect: Card
    colours: tuple[Back, ...]
