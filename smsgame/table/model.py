"""A table and its seats. A unit of work changes it in place, and stores it whole."""

from collections.abc import Iterable

from msgspec import Struct

from engine.cards import Card, Cards
from engine.events import Ending, Report
from engine.moves import TurnMove
from engine.state import State
from engine.view import View
from smsgame.table.briefing import Cue, Tip
from smsgame.table.clock import Hours
from smsgame.table.journal import Entry
from smsgame.table.notices import Notice
from smsgame.table.options import Guard, Options
from smsgame.table.pace import DAY, Times
from smsgame.table.records import Record, Score
from smsgame.table.waits import Lobby, Over, Timed, Turn, Wait

SILENCE_LIMIT = 7 * DAY
LOG_LENGTH = 48  # about 20 turns; it keeps a late move as cheap as an early one


class Moment(Struct, frozen=True):
    """What a table is told about the world."""

    now: float
    times: Times
    # Clocks run from here: the end of the last outage, or of a freeze that is still on.
    clocks_from: float = 0
    gap_ended_at: float = 0  # the last moment at which a text to us may have been held up
    stalled_since: float = 0  # while our own texts are not getting through

    @property
    def start(self) -> float:
        return max(self.now, self.clocks_from)


class Seat(Struct, omit_defaults=True):
    name: str
    player: str | None = None  # None is a bot
    left_by: str | None = None  # whose name a bot still bears, so that it can be erased
    bound: bool = False  # the player's texts come to this table; not once they are out
    host: bool = False
    experience: int = 0
    guard: Guard = Guard.AUTO
    hours: Hours = Hours()
    tips_seen: list[Tip] = []
    away: bool = False
    missed_turns: int = 0
    delays: int = 0  # how often they have paused the game, or gone to bed early
    timed_out_at: float | None = None
    missed_alert_at: float | None = None
    plan: TurnMove | None = None
    plan_is_risky: bool = False  # and was confirmed as such
    plan_regret: float = 0  # how far it then fell short of the deputy's move
    played_by_plan: bool = False  # their latest turn
    passed_at_step: int | None = None  # a PASS outlives a pause or an outage
    read_to: int = 0  # how much of the log has been texted
    cue: Cue = Cue.NONE
    queued_cue: Cue = Cue.NONE  # that of a text which is to be worded as it leaves
    offer: tuple[TurnMove, ...] = ()  # the menu for their next move, as shown
    offer_due: bool = False
    offered_at: float | None = None  # until they answer it
    offers_ignored: int = 0
    has_planned: bool = False
    menu_kept: bool = False  # this turn's is numbered as the offer was
    digits_from: float = 0  # an earlier one may be meant for the menu before
    hand_shown: Cards = ()  # in their latest text, if it was
    hunch: Card | None = None  # whom a sleuth suspects
    introduced: bool = False  # to the game, in a text before the deal's
    reacted_in: int | None = None  # the round
    knew_at: float | None = None  # when they had seen all three clues
    solves_blocked: int = 0
    chosen_guard: Guard | None = None
    record: Record | None = None  # until the deal
    score: Score = Score()  # with this group, before this game
    epoch: int = 0  # counts prompts, so that a newer one ends any question asked before it

    @property
    def present(self) -> bool:
        return self.bound and not self.away

    def unread(self, news_from: int) -> None:
        """A text never arrived, so its news goes into the next."""
        self.read_to = min(self.read_to, news_from)

    def score_with(self, group: str) -> Score:
        return self.record.scores.get(group, Score()) if self.record else self.score

    def bring_score(self, group: str) -> None:
        self.score, self.record = self.score_with(group), None

    def owe_text(self, cue: Cue = Cue.NEWS) -> None:
        """Owe this seat a text, unless it is a bot, out or away."""
        if self.present:
            self.cue = max(self.cue, cue)


class Guest(Struct, frozen=True):
    """Someone who came with the code and found no seat."""

    player: str
    name: str
    asks_until: float = 0  # for one
    put_to: tuple[int, int] | None = None  # the host who was asked, and about which seat


class Table(Struct, omit_defaults=True):
    id: str
    seed: int
    options: Options
    wait: Wait
    heard_at: float
    seats: list[Seat]
    game: State | None = None
    log: list[Report[Notice]] = []  # every seat's mailbox: each reads on from its `read_to`
    log_start: int = 0  # how many entries have been trimmed
    code: str = ""  # once the cards are dealt; until then the lobby has it
    case_name: str = ""
    group: str = ""  # whose running score this game adds to
    guests: list[Guest] = []
    unseated: list[str] = []  # may have no seat: the host said no, or they know one's cards
    rematch: str | None = None
    invited: bool = False  # its players, to the rematch
    barred: list[str] = []  # players whom the host has removed
    moved_at: float = 0
    time_left: float | None = None  # of the turn that a pause interrupted
    menu_left: tuple[TurnMove, ...] = ()  # of an interrupted turn, whose digits must still mean it
    unsaved: list[Entry] = []  # for the journal, which is stored apart and so never grows this

    @property
    def log_end(self) -> int:
        return self.log_start + len(self.log)

    @property
    def dealt(self) -> State:
        assert self.game is not None
        return self.game

    @property
    def mid_game(self) -> bool:
        return not isinstance(self.wait, Lobby | Over)

    @property
    def deadline(self) -> float | None:
        return self.wait.deadline if isinstance(self.wait, Timed) else None

    def waits_for_move_by(self, seat: int) -> bool:
        return isinstance(self.wait, Turn) and self.dealt.mover == seat

    def view(self, number: int) -> View:
        """What a seat's menus, deputy and texts go by. Bots deduce even at a sleuths' table."""
        view, seat = self.dealt.view(number), self.seats[number]
        if seat.player and self.options.solo:
            view = view.as_solo()
        return view.as_sleuth(seat.hunch) if seat.player and self.options.sleuth else view

    def finished_by(self, seat: int) -> bool:
        """Whether the game counts for its player: an abandoned one does only if they were out."""
        outcome = self.game.outcome if self.game else None
        if outcome is None:
            return False
        return outcome.ending is not Ending.ABANDONED or not self.dealt.hands[seat]

    def seat_of(self, player: str) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player == player), None)

    def seated(self) -> dict[str, Seat]:
        """The seats of those whose texts come to this table, by player."""
        return {seat.player: seat for seat in self.seats if seat.bound and seat.player}

    def people_in_play(self) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.bound]

    @property
    def has_friends(self) -> bool:
        """Otherwise there is no one to hide a card from, or to keep waiting."""
        return len(self.people_in_play()) > 1

    def yet_to_pass(self, seats: Iterable[int]) -> list[int]:
        return [n for n in seats if self.seats[n].passed_at_step != self.dealt.step]

    def asleep(self, seat: int, now: float) -> bool:
        return self.options.has_quiet_hours and self.seats[seat].hours.asleep(now)

    def hours_of(self, seat: int) -> Hours:
        hours = self.seats[seat].hours
        return hours if self.options.has_quiet_hours else Hours(hours.zone)

    def record(self, entry: Report[Notice]) -> None:
        self.log.append(entry)
        if len(self.log) > LOG_LENGTH:
            del self.log[0]
            self.log_start += 1

    def seen_by(self, seat: int, since: int = 0) -> list[Notice]:
        entries = self.log[max(since - self.log_start, 0) :]
        return [notice for entry in entries if (notice := entry.seen_by(seat))]

    def unread_by(self, seat: int) -> list[Notice]:
        return self.seen_by(seat, self.seats[seat].read_to)

    def announce(self, notice: Notice) -> None:
        self.record(Report(notice))

    def whisper(self, seat: int, notice: Notice) -> None:
        self.record(Report(None, notice, (seat,)))

    def owe_everyone(self, *, but: int | None = None) -> None:
        for number, seat in enumerate(self.seats):
            if number != but:
                seat.owe_text()
