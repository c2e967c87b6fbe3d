"""The one question that a phone may have open, from being put to being answered or forgotten.

    put --> stands --> answer    what was asked about goes ahead, or we ask again
              |------> after     a text about something else may end it
              '------> standing  so do a newer prompt, another table, a latecomer, and time

A question is stored, and so holds neither our words nor anyone else's name.
"""

from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from smsgame.conversation.drafts import Draft
from smsgame.conversation.intents import (
    Change,
    Enter,
    Forget,
    GiveName,
    Intent,
    KickAsSeated,
    Look,
    NewSetting,
    No,
    Noncommittal,
    Nudge,
    OptIn,
    OptOut,
    Pick,
    React,
    Rename,
    SetOptions,
    Suspect,
    Unsure,
    Yes,
)
from smsgame.table.briefing import Briefing
from smsgame.table.commands import MakeMove, Order

CONFIRM_SECONDS = 3600  # for what cannot be taken back; tomorrow's "yes" is about something else
_FOR_GOOD = (Order.LEAVE, Order.DEAL, Forget())

Confirmable = (
    Enter
    | SetOptions
    | NewSetting
    | OptOut
    | Forget
    | MakeMove
    | KickAsSeated
    | Order
    | Nudge
    | Suspect
)


class Awaits(StrEnum):
    SURE = auto()
    PART = auto()  # of a move
    NAME = auto()
    CODE = auto()
    VALUE = auto()  # of a setting; an offer, which need not be taken up


class Question(Struct, frozen=True, omit_defaults=True):
    about: Confirmable | Draft | Change
    awaits: Awaits = Awaits.SURE
    choices: dict[int, Draft] = {}  # what each digit would mean
    turn: int | None = None  # if it is about one play, the turn of that play
    asked_at: float = 0
    table: str | None = None
    epoch: int = 0


def put(question: Question, briefing: Briefing | None, now: float) -> Question:
    """The question as it is stored, tied to the moment of its asking."""
    table, epoch = _moment(briefing)
    return replace(question, asked_at=now, table=table, epoch=epoch)


def standing(stored: Question | None, briefing: Briefing | None, now: float) -> Question | None:
    if stored is None or (stored.table, stored.epoch) != _moment(briefing):
        return None
    if briefing and stored.turn is not None and stored.turn != briefing.game.turns_played:
        return None
    lapsed = stored.about in _FOR_GOOD and now > stored.asked_at + CONFIRM_SECONDS
    return None if lapsed else stored


def crossed_the_menu(stored: Question | None, briefing: Briefing) -> bool:
    """Whether a digit may be meant for a question that this turn's prompt has overtaken."""
    if stored is None or stored.table != briefing.table or stored.epoch == briefing.epoch:
        return False
    return bool(stored.choices) and stored.asked_at <= briefing.since


def answer(question: Question, intent: Intent) -> Confirmable | Draft | Question | None:
    """What goes ahead; the question, if it must be put again; None if this is no answer to it."""
    match question.awaits, question.about, intent:
        case Awaits.CODE, Enter(name=name), (Enter() as entry) | Unsure(Enter() as entry) if (
            entry.code
        ):
            return replace(entry, name=entry.name or name)
        case Awaits.NAME, Enter() | Rename() as about, GiveName(name):
            return replace(about, name=name)
        case Awaits.PART, _, Pick(number) | Unsure(Pick(number)) if number in question.choices:
            return question.choices[number]
        case Awaits.SURE, about, Yes() if isinstance(about, Confirmable):
            return about
        case (Awaits.PART | Awaits.SURE, _, Pick() | Unsure(Pick())) | (
            _,
            _,
            Yes() | Noncommittal(),
        ):
            return question
    return None


def after(question: Question | None, intent: Intent, decision: object) -> Question | None:
    """A later digit or name must still answer us, but a later "yes" may be about anything."""
    if question is None or isinstance(intent, No | OptIn):
        return None
    if isinstance(question.about, Draft | Enter) and question.awaits is not Awaits.SURE:
        return None if isinstance(decision, MakeMove | Enter) else question
    return question if isinstance(decision, Look | React) else None


def after_a_knock(stored: Question | None, briefing: Briefing) -> Question | None:
    """The host's next yes is for the latecomer, but a digit must still answer us."""
    question = standing(stored, briefing, briefing.now)
    return question if question and question.choices else None


def _moment(briefing: Briefing | None) -> tuple[str | None, int]:
    return (briefing.table, briefing.epoch) if briefing else (None, 0)
