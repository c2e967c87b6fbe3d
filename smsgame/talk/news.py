"""Notices as sentences, each marked with how much it matters to its reader."""

from enum import IntEnum

from msgspec import Struct

from engine.cards import STORY_CARDS, Card, Cards, Kind
from engine.events import (
    Accused,
    Blocked,
    Discarded,
    Drew,
    Learned,
    Looked,
    Refuted,
    Searched,
    Stole,
    Swapped,
    WentCold,
)
from smsgame.table import notices
from smsgame.table.notices import Notice
from smsgame.talk.fit import Part, Trim, optional
from smsgame.talk.voice import Voice, say, sentence

LATEST_LINES = 4  # these survive the harshest trim


class Weight(IntEnum):
    MINOR = 0  # a rival's discard, or a draw that the hand shows anyway
    PUBLIC = 1
    PERSONAL = 2
    OWN_TURN = 3


class Line(Struct, frozen=True):
    text: str
    weight: Weight
    short: str | None = None  # the same, in fewer words
    last_resort: str | None = None  # for a line that can be too long for any text


def parts(voice: Voice, *, own_turn_first: bool = False, with_hand: bool = False) -> list[Part]:
    """A seat's unread news, ready to be trimmed."""
    unread = lines(voice, voice.briefing.news, with_hand=with_hand)
    if not unread:
        return []
    told = [_part(line, old=n < len(unread) - LATEST_LINES) for n, line in enumerate(unread)]
    cut = say.more_in_log()
    rest = Part(cut if voice.briefing.news_is_partial else "", {Trim.PUBLIC_NEWS: cut})
    own = next((n for n, line in enumerate(unread) if line.weight is Weight.OWN_TURN), 0)
    if own_turn_first and own:
        return [*told[own:], optional(say.earlier(), Trim.OLD_NEWS), *told[:own], rest]
    return [*told, rest]


def _part(line: Line, *, old: bool) -> Part:
    trims = {} if line.short is None else {Trim.DETAIL: line.short}
    if line.weight is Weight.MINOR:
        trims[Trim.MINOR_NEWS] = ""
    elif line.weight is Weight.PUBLIC:
        trims[Trim.PUBLIC_NEWS] = ""
    elif line.last_resort and not old:
        trims[Trim.OLD_NEWS] = line.last_resort
    elif old:
        trims[Trim.OLD_NEWS] = ""
    return Part(line.text, trims)


def lines(voice: Voice, news: list[Notice], *, with_hand: bool = False) -> list[Line]:
    last_clue = next((notice for notice in reversed(news) if isinstance(notice, Learned)), None)
    found = []
    for notice in news:
        if isinstance(notice, Learned):
            found.append(_learned(voice, notice.clue, conclude=notice is last_clue))
        elif isinstance(notice, notices.PlanPlayed):
            found.append(Line(say.plan_played(notice is news[-1]), Weight.OWN_TURN))
        elif isinstance(notice, Drew):
            drew = say.drew(voice.card(notice.card))
            found.append(Line(drew, Weight.PERSONAL, "" if with_hand else None))
        elif line := _event(voice, notice) or _table_notice(voice, notice):
            found.append(line)
    return found


def _learned(voice: Voice, clue: Card, *, conclude: bool) -> Line:
    text = sentence(say.learned(clue.back, voice.case.culprit, voice.case.clues[clue]))
    if conclude:
        left = voice.view.suspects_left()
        text += " " + say.suspects_left(voice.suspects(left), len(left), voice.case.culprit)
    return Line(text, Weight.PERSONAL)


def _event(voice: Voice, event: Notice) -> Line | None:
    who, whose, me = voice.who, voice.whose, voice.briefing.seat
    involved: int | None = None
    short = None

    def face(card: Card | None) -> str:
        return voice.card(card) if card else ""

    match event:
        case Stole(seat, involved, back, took):
            text = say.stole(who(seat), whose(involved), back, face(took))
        case Swapped(seat, involved, back, gave_back, took, gave):
            text = say.swapped(
                who(seat), whose(involved), back, gave_back, face(took), face(gave), seat == me
            )
            if not took:
                short = say.swapped_briefly(who(seat), who(involved))
        case Searched(seat, spot, back, gave_back, took, gave):
            text = say.searched(who(seat), spot, back, gave_back, face(took), face(gave))
            if not took:
                short = say.searched_briefly(who(seat), spot)
        case Looked(seat, involved, hands):
            text = say.looked(who(seat), "" if involved is None else whose(involved))
            if hands:
                text = " ".join(say.holds(who(n), voice.cards(hand)) for n, hand in hands)
                short = " ".join(_holds_briefly(voice, n, hand) for n, hand in hands)
                return Line(text, Weight.OWN_TURN, short, say.too_many_to_list())
        case Discarded(seat, back, card):
            text = say.discarded(who(seat), back, face(card))
            if not card:
                return Line(text, Weight.MINOR, say.discarded_briefly(who(seat)))
        case Blocked(involved, play, seized):
            seat = play.seat
            takes_suspect = play.kind is Kind.SUSPECT and not voice.good_cop
            text = say.blocked(
                who(involved), involved == me, whose(seat), play.kind, takes_suspect, face(seized)
            )
        case WentCold(seat):
            return Line(sentence(say.went_cold(who(seat), seat == me)), Weight.PERSONAL)
        case Accused(seat, suspect, clues):
            text = say.accused(who(seat), voice.card(suspect), voice.facts(clues))
            return Line(sentence(text), Weight.OWN_TURN if seat == me else Weight.PERSONAL)
        case Refuted(seat, clues, hand):
            killer = voice.suspects(voice.view.puzzle.fitting(clues))
            text = say.refuted(
                who(seat), seat == me, voice.case.culprit, voice.facts(clues), killer
            )
            shown = "" if seat == me else " " + say.case_file_shown(whose(seat), voice.cards(hand))
            return Line(text + shown, Weight.PERSONAL, text)
        case _:
            return None
    weight = Weight.OWN_TURN if seat == me else Weight.PERSONAL if involved == me else Weight.PUBLIC
    return Line(sentence(text), weight, short)


def _holds_briefly(voice: Voice, seat: int, hand: Cards) -> str:
    notable = [card for card in hand if card in STORY_CARDS or card.kind is Kind.BLOCK]
    return str(say.holds_briefly(voice.who(seat), voice.cards(notable), len(hand) - len(notable)))


def _table_notice(voice: Voice, notice: Notice) -> Line | None:
    briefing = voice.briefing
    my_name = briefing.names[briefing.seat]
    match notice:
        case notices.Joined(name):
            return Line(say.joined(name), Weight.PUBLIC)
        case notices.LeftLobby(name):
            return Line(say.left_lobby(name), Weight.PUBLIC)
        case notices.NowHost(name):
            return Line(say.now_host(name, name == my_name), Weight.PUBLIC)
        case notices.Renamed(old, new) if new != my_name:
            return Line(say.renamed(old, new), Weight.PERSONAL)
        case notices.TimedOut():
            return Line(say.timed_out(), Weight.OWN_TURN)
        case notices.PlanDropped(upset) if briefing.plan is None:
            return Line(say.plan_dropped(upset), Weight.PERSONAL, say.plan_dropped_briefly())
        case notices.NowAway(seat) if seat != briefing.seat:
            return Line(say.now_away(voice.who(seat)), Weight.PUBLIC)
        case notices.LeftGame(seat):
            return Line(say.left_game(voice.who(seat)), Weight.PUBLIC)
        case notices.Resumed(seat):
            return Line(sentence(say.resumed(voice.who(seat))), Weight.PERSONAL)
        case notices.ClockRestarted():
            return Line(say.clock_restarted(), Weight.PUBLIC)
        case notices.ClocksFrozen(until) if until > briefing.now:
            return Line(say.clocks_frozen(voice.time(until)), Weight.PERSONAL)
    return None
