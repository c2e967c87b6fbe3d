"""A person, apart from any table: consent, settings and record."""

from msgspec import Struct, field

from smsgame.conversation.questions import Question
from smsgame.limits import Limits
from smsgame.table.briefing import Tip
from smsgame.table.clock import Hours
from smsgame.table.options import Guard
from smsgame.table.pace import MINUTE
from smsgame.table.records import Record

AWAKE_SECONDS = 30 * MINUTE


class Profile(Struct, omit_defaults=True):
    country: str = ""  # empty once erased
    name: str | None = None
    hours: Hours = Hours()
    guard: Guard | None = None
    tips_seen: list[Tip] = []
    games: int = 0
    wins: int = 0
    record: Record = field(default_factory=Record)
    last_table: str | None = None
    invited_to: str | None = None  # a rematch
    disclosed: bool = False
    shown_local_time: bool = False
    opted_in_at: float = 0
    owed_way_back: bool = False  # they opted out in plain words, and may not know of START
    bounces: int = 0  # since we last heard from them
    question: Question | None = None
    limits: Limits = field(default_factory=Limits)


class Player(Struct):
    id: str
    phone: str | None
    profile: Profile
    heard_at: float
    table_id: str | None = None
    opted_out: bool = False
    unreachable: bool = False
    erased_at: float | None = None
