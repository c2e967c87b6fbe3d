"""What a text can mean. The reader gives one of these, and decides nothing more."""

from enum import Enum, StrEnum, auto

from msgspec import Struct

from engine.cards import Card, Kind
from engine.view import Mode
from smsgame.conversation.drafts import Draft
from smsgame.table.clock import Quiet
from smsgame.table.commands import Kick, Order
from smsgame.table.moods import Mood
from smsgame.table.options import Guard
from smsgame.table.pace import Pace


class _Intent(Struct, frozen=True, tag=True, omit_defaults=True):
    """Some of these are stored, while a question about them is open."""


class Way(StrEnum):
    NEW = auto()
    JOIN = auto()
    SOLO = auto()
    AGAIN = auto()


class Enter(_Intent, frozen=True):
    way: Way
    name: str | None = None
    code: str | None = None
    case: str | None = None
    mode: Mode = Mode.GOOD_COP
    pace: Pace = Pace.DAY
    quick: bool = False
    sleuth: bool = False


class SetOptions(_Intent, frozen=True):
    """Before the deal. None leaves an option as it is."""

    case: str | None = None
    mode: Mode | None = None
    pace: Pace | None = None
    quick: bool | None = None
    sleuth: bool | None = None


class Rename(_Intent, frozen=True):
    name: str


class SetGuard(_Intent, frozen=True):
    guard: Guard


class SetQuiet(_Intent, frozen=True):
    quiet: Quiet | None


class SetZone(_Intent, frozen=True):
    zone: str


NewSetting = Rename | SetGuard | SetQuiet | SetZone


class Setting(StrEnum):
    NAME = auto()
    GUARD = auto()
    QUIET = auto()
    ZONE = auto()


class Change(_Intent, frozen=True):
    """A setting that was named without a value."""

    setting: Setting


class OptOut(_Intent, frozen=True):
    keyword: bool = False  # one of the carrier's own words, which it answers itself


class OptIn(_Intent, frozen=True): ...


class Forget(_Intent, frozen=True): ...


class Page(StrEnum):
    RULES = auto()
    NOTES = auto()
    SUSPECTS = auto()
    LOG = auto()
    STATS = auto()
    TABLE = auto()
    BOARD = auto()
    HAND = auto()
    STATUS = auto()
    HINT = auto()
    STORY = auto()
    SCORE = auto()
    HELP = auto()


class Topic(StrEnum):
    """A rule that belongs to no one card."""

    DISCARD = auto()
    VERDICT = auto()
    DEPUTY = auto()
    GUARD = auto()
    PLAN = auto()
    BAD_COP = auto()
    SLEUTH = auto()


class Look(_Intent, frozen=True):
    page: Page
    card: Card | None = None
    kind: Kind | None = None
    topic: Topic | None = None
    renew: bool = False  # the link to the board


class Pick(_Intent, frozen=True):
    """A numbered line, of the menu or of our question."""

    number: int


class Respond(_Intent, frozen=True):
    """BLOCK, PASS, AGREE or DOUBT."""

    order: Order
    naming: tuple[int, ...] = ()  # the seats that the text mentions


class KickAsSeated(_Intent, frozen=True):
    """A `Kick` that we have asked about. Lobby seats are renumbered when someone goes."""

    seat: int
    seating: int  # a checksum of the names up to that seat


class Admit(_Intent, frozen=True):
    """The host's answer to a latecomer."""

    welcome: bool = True


class Nudge(_Intent, frozen=True): ...


class Suspect(_Intent, frozen=True):
    """Whom a player at a sleuth table is after. It accuses no one."""

    card: Card


class React(_Intent, frozen=True):
    mood: Mood


class GiveName(_Intent, frozen=True):
    name: str


class Yes(_Intent, frozen=True):
    firm: bool = True  # "OK" is not, as it may only mean "I see"


class No(_Intent, frozen=True):
    firm: bool  # UNDO is, and a bare "no" may be about anything


class Noncommittal(_Intent, frozen=True):
    """A reply to our question that does not answer it."""


class Chat(_Intent, frozen=True):
    """Small talk, a reaction or an auto-reply."""


class Gist(Enum):
    """What little could be made of a text."""

    NOTHING = auto()
    EMPTY = auto()
    GREETING = auto()
    PLAYING = auto()  # from a phone that has no cards to play
    SEATING = auto()  # once the cards are dealt
    SEVERAL_LINES = auto()
    KICKING = auto()


class Unclear(_Intent, frozen=True):
    gist: Gist = Gist.NOTHING


Doubtful = (
    Draft
    | Pick
    | Respond
    | Order
    | Kick
    | Enter
    | SetOptions
    | NewSetting
    | OptOut
    | Forget
    | Nudge
    | Suspect
)


class Unsure(_Intent, frozen=True):
    """The text may mean this, and must not be acted on as it stands."""

    intent: Doubtful


Intent = (
    Doubtful
    | Unsure
    | Change
    | OptIn
    | Look
    | GiveName
    | Yes
    | No
    | Noncommittal
    | React
    | Chat
    | Unclear
)
