"""What a text can come to: something to do, something to show, or something to say back."""

from enum import Enum, StrEnum, auto

from msgspec import Struct

from engine.cards import Back, Card, Kind
from engine.view import Mode
from smsgame.table.clock import Quiet
from smsgame.table.commands import Command, Kick, MakeMove, Order
from smsgame.table.options import Guard
from smsgame.table.pace import Pace
from smsgame.talk.words import Verb


class _Stored(Struct, frozen=True, tag=True, omit_defaults=True):
    """These wait in the database while a question about them is open."""


class Action(StrEnum):
    STEAL = "steal"
    SWAP = "swap"
    SEARCH = "search"
    ASK = "ask"
    COOP = "coop"
    SOLVE = "solve"
    DISCARD = "discard"


class Slot(StrEnum):
    """The parts of a move, in the order that they are asked for."""

    ACTION = "action"
    TARGET = "target"
    SPOT = "spot"
    BACK = "back"
    CARD = "card"
    CLUE = "clue"


class Draft(_Stored, frozen=True):
    """A half-built move: the values that each part may still take. Empty means any."""

    actions: tuple[Action, ...] = ()
    targets: tuple[int, ...] = ()
    backs: tuple[Back, ...] = ()
    spots: tuple[int, ...] = ()
    cards: tuple[Card, ...] = ()
    clues: tuple[Card, ...] = ()
    asking: Slot | None = None


class Enter(_Stored, frozen=True):
    """NEW, JOIN, SOLO or AGAIN."""

    verb: Verb
    name: str | None = None
    code: str | None = None
    case: str | None = None
    mode: Mode = Mode.GOOD_COP
    pace: Pace = Pace.DAY
    quick: bool = False


class Forget(_Stored, frozen=True):
    pass


class Rename(_Stored, frozen=True):
    name: str


class SetGuard(Struct, frozen=True):
    guard: Guard


class SetQuiet(Struct, frozen=True):
    quiet: Quiet | None


class SetZone(Struct, frozen=True):
    zone: str


Setting = Rename | SetGuard | SetQuiet | SetZone


class Look(Struct, frozen=True):
    verb: Verb
    topic: Verb | Kind | Card | None = None


class Awaits(StrEnum):
    SURE = "sure"
    PART = "part"  # of a move
    NAME = "name"
    CODE = "code"
    VALUE = "value"  # of a setting


class Change(_Stored, frozen=True):
    """A setting that was named without a value."""

    verb: Verb


Subject = Draft | Enter | Forget | Rename | Change | MakeMove | Kick | Order


class Question(Struct, frozen=True, omit_defaults=True):
    """What we last asked a phone."""

    about: Subject
    text: str
    awaits: Awaits = Awaits.SURE
    choices: dict[int, Draft] = {}  # what each digit would mean
    asked_at: float = 0
    epoch: int = 0
    turn: int | None = None  # if it is about one play, the turn of that play

    def again(self) -> "Reply":
        return Reply(self.text, question=self)


class Follow(Enum):
    """What comes after a reply, in the same text."""

    NOTHING = auto()  # the reply is long, so news keeps for the next text
    NEWS = auto()
    STATUS = auto()  # and whom the table waits for
    EVERYTHING = auto()  # and the hand, and the menu
    HAND = auto()  # everything, with the hand's backs, the clues seen and the plan


class Reply(Struct, frozen=True):
    text: str = ""
    follow: Follow = Follow.NEWS
    question: Question | None = None
    understood: bool = True


class Undo(Struct, frozen=True):
    """Drop the open question."""


Intent = Command | Enter | Setting | Forget | Look | Undo | Reply | None  # None is silence


def asking(about: Subject, text: str, awaits: Awaits = Awaits.SURE) -> Reply:
    return Question(about, text, awaits).again()
