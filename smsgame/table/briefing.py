"""All that one seat may know about its table. The only thing that `smsgame.talk` is given."""

from enum import IntEnum, StrEnum

from msgspec import Struct

from engine.moves import TurnMove
from engine.view import View
from smsgame.table.clock import Hours
from smsgame.table.notices import Notice
from smsgame.table.options import Guard, Options
from smsgame.table.waits import Closure

CROSSING_SECONDS = 60  # two texts sent this close together may have passed each other


class Cue(IntEnum):
    """Why a seat is owed a text. A stronger cue covers a weaker one."""

    NONE = 0
    REMINDER = 1
    NEWS = 2
    PROMPT = 3  # news, and the question that the table is waiting on


class Tip(StrEnum):
    BLOCK = "block"
    PLAN = "plan"
    NOTES = "notes"


class Stage(StrEnum):
    """A table's wait, as everyone sees it."""

    LOBBY = "lobby"
    TURN = "turn"
    WINDOW = "window"
    VERDICT = "verdict"
    PAUSED = "paused"
    DORMANT = "dormant"
    OVER = "over"


class Briefing(Struct, frozen=True):
    now: float
    seat: int
    options: Options
    names: list[str]
    bots: list[int]
    away: list[int]
    host: int | None
    view: View | None  # None until the deal
    stage: Stage
    cue: Cue
    news: list[Notice]
    news_is_partial: bool  # older news has left the log unread
    history: list[Notice]  # only if asked for
    hours: Hours
    guard: Guard
    plan: TurnMove | None
    plans_ahead: bool
    tips_seen: list[Tip]
    epoch: int
    too_late: bool  # a move now may be meant for the turn that the deputy just played
    stale_alert: bool  # a BLOCK or PASS now may be meant for an earlier alert
    code: str = ""
    since: float = 0
    deadline: float | None = None
    menu: tuple[TurnMove, ...] = ()
    menu_unseen: bool = False
    asked: bool = False  # this seat's answer is awaited in a window or a verdict
    pass_closes: bool = False
    mover_wakes_at: float | None = None
    paused_by: int | None = None
    closure: Closure | None = None

    @property
    def my_turn(self) -> bool:
        return self.stage is Stage.TURN and self.view is not None and self.view.mover == self.seat
