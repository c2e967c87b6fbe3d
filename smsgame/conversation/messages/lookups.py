"""HAND, TABLE, NOTES, SUSPECTS, LOG, STATS, STATUS, RULES and `?`."""

from engine.cards import Back, Card, Cards, Kind
from smsgame.conversation.drafts import Action
from smsgame.conversation.intents import Topic
from smsgame.conversation.messages.base import Fact, Message, Seat, Words


class HandByColour(Message): ...


class CardsOfColour(Message):
    back: Back
    cards: Words


class KnownFacts(Message):
    facts: tuple[Fact, ...]


class CurrentPlan(Message):
    move: Message


class WhoIsPlaying(Message):
    players: Words


class SeatAtTable(Message):
    who: Seat
    bot: bool
    away: bool


class BacksHeld(Message):
    player: Message
    backs: Words


class SpotsAndPiles(Message):
    spots: Words
    deck: int
    discards: int


class NotedClue(Message):
    back: Back
    fact: Fact


class NotedSuspects(Message):
    suspects: Cards


class NotedFrame(Message):
    suspect: Card
    held: Words


class WouldHelp(Message):
    cards: Words


class CardIsAt(Message):
    card: Card
    place: Message


class NotedPlaces(Message):
    places: Words


class LineUp(Message):
    suspected: Cards
    cleared: Cards
    example: Card


class FrameSize(Message):
    suspect: Card
    held: int


class Frames(Message):
    frames: Words
    example: Card


class Dossier(Message):
    suspect: Card


class CluesOfColour(Message):
    back: Back
    facts: tuple[Fact, ...]


class ClueFits(Message):
    back: Back
    fact: Fact
    suspects: Cards


class Log(Message):
    empty: bool


class Stats(Message):
    games: int
    wins: int


class LobbyCommands(Message):
    host: bool


class Example(Message):
    action: Action
    rival: Seat


class MoveCommands(Message):
    has_menu: bool
    examples: Words


class AnyTimeCommands(Message): ...


class BoardLink(Message):
    link: str
    secret: bool  # it shows a hand, or will
    over: bool
    renewed: bool


class Rules(Message): ...


class CardRule(Message):
    card: Kind


class TopicRule(Message):
    topic: Topic


class WhoTried(Message):
    players: Words


class ClearedByClues(Message):
    suspects: Cards


class CaseStory(Message):
    title: str
    story: str
