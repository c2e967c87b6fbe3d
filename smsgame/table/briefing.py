"""All that one seat may know about its table. Texts are read and written from this alone."""

from enum import IntEnum, StrEnum

from msgspec import Struct

from engine.moves import TurnMove
from engine.view import View
from smsgame.table.clock import Hours
from smsgame.table.notices import Dealt, Notice
from smsgame.table.options import Guard, Options
from smsgame.table.records import Score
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
    NUDGE = "nudge"
    PLANNED = "planned"  # that a digit between turns is taken without a reply


class Stage(StrEnum):
    """A table's wait, as everyone sees it."""

    LOBBY = "lobby"
    TURN = "turn"
    WINDOW = "window"
    VERDICT = "verdict"
    PAUSED = "paused"
    DORMANT = "dormant"  # or about to wake
    OVER = "over"


class Briefing(Struct, frozen=True):
    table: str
    now: float
    seat: int
    options: Options
    names: list[str]
    bots: list[int]
    away: list[int]
    alone: bool  # no other person is present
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
    new_offer: tuple[TurnMove, ...]  # a menu for their next move, yet to be shown
    hand_just_shown: bool
    introduced: bool
    knew_at: float | None
    solves_blocked: int
    scores: dict[int, Score]  # with this group; only with the history, or once the game is over
    latecomer: tuple[str, int] | None  # for the host: who is asking, and for which seat
    code: str = ""
    since: float = 0
    deadline: float | None = None
    menu: tuple[TurnMove, ...] = ()  # for this turn, or between turns the offer
    menu_unseen: bool = False
    menu_kept: bool = False  # it is numbered as the offer before it was
    asked: bool = False  # this seat's answer is awaited in a window or a verdict
    pass_closes: bool = False
    mover_wakes_at: float | None = None
    paused_by: int | None = None
    closure: Closure | None = None

    @property
    def my_turn(self) -> bool:
        return self.stage is Stage.TURN and self.view is not None and self.view.mover == self.seat

    @property
    def game(self) -> View:
        """The view, once the cards are known to be dealt."""
        assert self.view is not None
        return self.view

    @property
    def playing(self) -> bool:
        """This seat has cards in a game that is still on, and its player is not away."""
        has_cards = self.view is not None and bool(self.view.hand)
        return has_cards and self.seat not in self.away and self.stage is not Stage.OVER

    @property
    def just_dealt(self) -> bool:
        return Dealt in map(type, self.news) and self.stage is not Stage.OVER

    @property
    def between_plans(self) -> bool:
        """Whoever plans ahead gets no prompts, so their results must show them their hand."""
        return self.playing and self.plans_ahead and self.game.mover != self.seat and not self.asked

    @property
    def gives_way(self) -> bool:
        """Any other table replaces a solo game, or a lobby that no other person has joined."""
        one_person = len(self.names) - len(self.bots) == 1
        return self.options.solo or (one_person and self.stage is Stage.LOBBY)
