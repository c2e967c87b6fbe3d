"""What a text means to the judge. No other module here knows one message from another."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import cache

from bench.chaos.decoder import YOU, Decoder, Said
from smsgame.conversation.messages import (
    Message,
    advice,
    endings,
    limits,
    lobby,
    news,
    phrases,
    prompts,
    replies,
)
from smsgame.table.commands import Refusal


class Sort(StrEnum):
    """Of a move, or of how a turn came out."""

    STEAL = auto()
    SWAP = auto()
    SEARCH = auto()
    LOOK = auto()
    DISCARD = auto()
    SOLVE = auto()
    BLOCKED = auto()
    TIMED_OUT = auto()


class Sign(Enum):
    YOUR_TURN = auto()
    MAY_BLOCK = auto()
    TRIMMED = auto()
    AWAY = auto()
    ENDED = auto()
    NO_MENU = auto()  # for a digit
    NEW_MENU = auto()  # a digit did nothing, as the turn's menu had just replaced an offer
    CROSSED = auto()  # a digit did nothing, as it may have been meant for an older menu
    ARRIVED_LATE = auto()  # some text did nothing
    NO_PAUSES_LEFT = auto()
    TURNED_AWAY = auto()


_Messages = tuple[type[Message], ...]

_SIGNS: dict[Sign, _Messages] = {
    Sign.YOUR_TURN: (prompts.YourTurn,),
    Sign.MAY_BLOCK: (prompts.WillAllow, prompts.WillBlock),
    Sign.TRIMMED: (news.MoreInLog,),
    Sign.AWAY: (prompts.YouAreAway,),
    Sign.ENDED: (endings.OfferAgain,),
    Sign.NO_MENU: (replies.NoMenu,),
    Sign.NEW_MENU: (replies.NewMenu,),
    Sign.CROSSED: (limits.Crossed, replies.TooLate),
    Sign.ARRIVED_LATE: (limits.ArrivedLate,),
    Sign.TURNED_AWAY: (limits.SlowDown, limits.ShareUsed, limits.LowOnTexts, limits.OutOfTexts),
}
_MOVES: dict[type[Message], Sort] = {
    phrases.StealMove: Sort.STEAL,
    phrases.SwapMove: Sort.SWAP,
    phrases.SearchMove: Sort.SEARCH,
    phrases.AskMove: Sort.LOOK,
    phrases.CoopMove: Sort.LOOK,
    phrases.DiscardMove: Sort.DISCARD,
    phrases.SolveMove: Sort.SOLVE,
}
_HANDS_SEEN = (news.Holds, news.HoldsBriefly, news.TooManyToList)
_NEWS: dict[type[Message], Sort] = {
    news.Stole: Sort.STEAL,
    **dict.fromkeys((news.Swapped, news.SwappedUnseen, news.SwappedBriefly), Sort.SWAP),
    **dict.fromkeys((news.Searched, news.SearchedUnseen, news.SearchedBriefly), Sort.SEARCH),
    **dict.fromkeys((news.Looked, *_HANDS_SEEN), Sort.LOOK),
    **dict.fromkeys((news.Discarded, news.DiscardedBriefly), Sort.DISCARD),
    **dict.fromkeys((news.BlockedAndSeized, news.Blocked), Sort.BLOCKED),  # the first wins a tie
    news.TimedOut: Sort.TIMED_OUT,
}
_BACKS_ONLY = (news.SwappedUnseen, news.SearchedUnseen)
_FACES = ("card", "took", "gave", "left", "suspect")

default_decoder = cache(Decoder)


@dataclass(frozen=True)
class Play:
    who: str  # whose turn it was: a name, or YOU
    sort: Sort
    faces: frozenset[str] = field(default=frozenset(), compare=False)
    involves_me: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Choice:
    digit: str
    sort: Sort


@dataclass(frozen=True)
class Meaning:
    signs: set[Sign]
    plays: list[Play]
    drawn: set[str]
    hand: Counter[str] | None
    menu: list[Choice]  # for this turn, and never one that plans the next
    join_code: str | None


def understand(body: str, decoder: Decoder | None = None) -> Meaning:
    decoder = decoder or default_decoder()
    find = decoder.find
    signs = {sign for sign, messages in _SIGNS.items() if find(body, *messages)}
    if decoder.words(limits.Refused(Refusal.NO_PAUSES_LEFT)) in body:
        signs.add(Sign.NO_PAUSES_LEFT)
    return Meaning(
        signs,
        _plays(find(body, *_NEWS)),
        {said.values["card"].casefold() for said in find(body, news.Drew)},
        next((decoder.cards(said.values["cards"]) for said in find(body, prompts.Hand)), None),
        _menu(body, decoder) if Sign.YOUR_TURN in signs else [],
        next((said.values["code"] for said in find(body, lobby.Opened)), None),
    )


def _plays(told: list[Said]) -> list[Play]:
    plays, previous = [], None
    for said in told:
        if not (said.message in _HANDS_SEEN and previous in _HANDS_SEEN):  # a sentence a hand
            plays.append(_play(said))
        previous = said.message
    return plays


def _play(said: Said) -> Play:
    values, sort = said.values, _NEWS[said.message]
    if said.message in _HANDS_SEEN or sort is Sort.TIMED_OUT:
        return Play(YOU, sort, involves_me=True)
    shown = () if said.message in _BACKS_ONLY else _FACES
    faces = frozenset(values[name].casefold() for name in shown if name in values)
    who = values["player" if sort is Sort.BLOCKED else "who"]
    return Play(who, sort, faces, YOU in values.values())


def _menu(body: str, decoder: Decoder) -> list[Choice]:
    return [
        Choice(said.values["number"], _MOVES[move.message])
        for line in body.splitlines()
        for said in decoder.find(line, advice.MenuLine)
        if said.start == 0
        for move in decoder.find(line, *_MOVES)[:1]
    ]
