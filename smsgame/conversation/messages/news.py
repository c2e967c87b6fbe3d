"""What happened. A card's face is given only to a reader who saw it."""

from engine.cards import Back, Card, Cards, Kind
from smsgame.conversation.messages.base import Fact, Message, Seat, Time, Words
from smsgame.table.moods import Mood
from smsgame.table.notices import Upset


class Stole(Message):
    who: Seat
    target: Seat
    back: Back
    card: Card | None


class SwappedUnseen(Message):
    who: Seat
    target: Seat
    took: Back
    gave: Back


class Swapped(Message):
    who: Seat
    target: Seat
    took: Card
    gave: Card


class SwappedBriefly(Message):
    who: Seat
    target: Seat


class SearchedUnseen(Message):
    who: Seat
    spot: int
    took: Back
    left: Back


class Searched(Message):
    who: Seat
    spot: int
    took: Card
    left: Card


class SearchedBriefly(Message):
    who: Seat
    spot: int


class Looked(Message):
    who: Seat
    target: Seat | None


class Holds(Message):
    who: Seat
    cards: Words


class HoldsBriefly(Message):
    who: Seat
    cards: Words
    others: int


class TooManyToList(Message): ...


class Discarded(Message):
    who: Seat
    back: Back
    card: Card | None


class DiscardedBriefly(Message):
    who: Seat


class Drew(Message):
    card: Card


class PlayName(Message):
    kind: Kind


class Blocked(Message):
    blocker: Seat
    player: Seat
    play: Message


class LikelyHoldsKiller(Message):
    who: Seat


class BlockedAndSeized(Message):
    blocker: Seat
    player: Seat
    suspect: Card | None


class Meaning(Message):
    fact: Fact
    trait: str | None


class Learned(Message):
    back: Back
    meaning: Message
    just_named: bool  # the sentence before this one names the clue


class SuspectsLeft(Message):
    suspects: Cards


class WentCold(Message):
    who: Seat


class Accused(Message):
    who: Seat
    suspect: Card
    facts: tuple[Fact, ...]


class AccusedBriefly(Message):
    who: Seat
    suspect: Card


class RefutedBriefly(Message):
    who: Seat


class Refuted(Message):
    who: Seat
    facts: tuple[Fact, ...]
    killer: Card | None


class HandShown(Message):
    who: Seat
    cards: Words


class Joined(Message):
    name: str


class LeftLobby(Message):
    name: str


class NowHost(Message):
    name: str
    yourself: bool


class Renamed(Message):
    old: str
    new: str


class TimedOut(Message):
    move: Message | None


class PlanPlayed(Message):
    still_open: bool
    look: bool


class PlanDropped(Message):
    upset: Upset


class PlanLostColour(Message):
    target: Seat
    back: Back


class NowAway(Message):
    who: Seat


class LeftGame(Message):
    who: Seat


class Resumed(Message):
    who: Seat


class NowPlaying(Message):
    options: Words


class WantsToJoin(Message):
    name: str
    seat: Seat


class TookSeat(Message):
    name: str
    whose: str


class Nudged(Message):
    who: Seat


class Reacted(Message):
    name: str
    mood: Mood
    variety: int  # 0 to 2


class ClockRestarted(Message): ...


class Reopened(Message): ...


class ClocksFrozen(Message):
    until: Time


class Earlier(Message): ...


class MoreInLog(Message): ...
