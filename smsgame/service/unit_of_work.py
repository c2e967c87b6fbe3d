"""What one transaction has loaded, and what it has to say. `finishing` saves and sends it all."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from engine.case import Case
from engine.events import Stole, Swapped
from engine.state import State
from smsgame.casefile import DEFAULT_CASE
from smsgame.conversation.messages import Words
from smsgame.conversation.replies import Reply
from smsgame.players import Player
from smsgame.service.runtime import Runtime
from smsgame.store import ConflictError, Transaction
from smsgame.store.outbox import NewText
from smsgame.table import delivery
from smsgame.table.briefing import Briefing
from smsgame.table.clock import Hours
from smsgame.table.commands import Command
from smsgame.table.model import Moment, Seat, Table
from smsgame.table.waits import Verdict, Wait, Window
from smsgame.writing.renderer import Renderer


class Loaded(Struct):
    """A table, and how it was when we locked it."""

    table: Table
    seated: dict[str, Seat]  # by player
    wait: Wait
    game: State | None
    stored_mid_game: bool
    log_end: int

    def has_moved(self) -> bool:
        return self.table.game is not self.game

    def newly_robbed(self) -> list[int]:
        """Each is texted at once only if the card mattered, which is a secret."""
        table = self.table
        entries = table.log[max(self.log_end - table.log_start, 0) :]
        return [e.public.target for e in entries if isinstance(e.public, Stole | Swapped)]

    def newly_asked(self) -> list[int]:
        """Those whom a window or a verdict that has just opened waits for, alerted or not."""
        table, wait, before = self.table, self.table.wait, self.wait
        if isinstance(wait, Window):
            was_open = isinstance(before, Window) and before.since == wait.since
            return [] if was_open and not self.has_moved() else table.yet_to_pass(wait.watchers)
        if isinstance(wait, Verdict) and not isinstance(before, Verdict):
            return table.dealt.view(table.dealt.mover).rivals
        return []


class Place(Struct, frozen=True):
    table: Table
    number: int

    @property
    def seat(self) -> Seat:
        return self.table.seats[self.number]


class Answer(Struct, frozen=True):
    player: Player
    reply: Reply | Command  # a command's reply depends on how the table then settles
    about: Place | None = None  # a game that they have finished


class Notice(Struct, frozen=True):
    """A text that stands by itself, outside any conversation."""

    player_id: str
    says: Words
    expected: bool = False  # so it may be sent in quiet hours
    farewell: bool = False  # so it may be sent after an opt-out


class UnitOfWork:
    def __init__(self, runtime: Runtime, transaction: Transaction) -> None:
        self.runtime, self.tx, self.now = runtime, transaction, runtime.clock()
        self.tables: dict[str, Loaded] = {}
        self.players: dict[str, Player] = {}
        self.answer: Answer | None = None
        self.notices: list[Notice] = []
        self.queued: list[NewText] = []
        self.blamed: str | None = None  # the table to set aside, should this raise
        self.is_backlog = False  # so many tables are due that their texts must wait

    def table(self, table_id: str | None, *, if_due: bool = False) -> Table | None:
        """Lock and load it. None if it is gone, set aside, or with `if_due`, not ours to tick."""
        if table_id and table_id not in self.tables:
            self.blamed, tables = table_id, self.tx.tables
            if table := tables.lock_if_due(table_id, self.now) if if_due else tables.lock(table_id):
                self._track(table)
        return self.tables[table_id].table if table_id in self.tables else None

    def add_table(self, table: Table) -> bool:
        """False if its code or id is taken."""
        if added := self.tx.tables.add(table):
            self._track(table)
        return added

    def delete_table(self, table: Table) -> None:
        self.tx.tables.delete(table.id)
        del self.tables[table.id]

    def player(self, player_id: str) -> Player | None:
        """Lock and load them. To avoid deadlock, only once their table is locked."""
        if player_id not in self.players and (player := self.tx.players.lock(player_id)):
            self.players[player_id] = player
        return self.players.get(player_id)

    def player_with_table(self, player_id: str) -> Player | None:
        """Lock their table and then them, checking that they have not moved in between."""
        glance = self.player if self.tx.excludes_others else self.tx.players.get
        if (seen := glance(player_id)) is None:
            return None
        self.table(seen.table_id)
        player = self.player(player_id)
        if player is None or player.table_id != seen.table_id:
            raise ConflictError("The player changed tables. Try again.")
        return player

    def place_of(self, player: Player) -> Place | None:
        loaded = self.tables.get(player.table_id or "")
        number = loaded.table.seat_of(player.id) if loaded else None
        return None if loaded is None or number is None else Place(loaded.table, number)

    def moment(self, table: Table) -> Moment:
        return self.runtime.moment(table, self.now)

    def case(self, place: Place | None) -> Case:
        if place is None:
            return self.runtime.cases[DEFAULT_CASE]
        return self.tx.tables.case(place.table.options.case)

    def brief(self, place: Place, *, history: bool = False) -> Briefing:
        return delivery.brief(place.table, place.number, self.moment(place.table), history=history)

    def renderer(self, place: Place, briefing: Briefing | None = None) -> Renderer:
        wording, case, seat = self.runtime.wording, self.case(place), place.seat
        briefing, may_host = briefing or self.brief(place), self.runtime.may_host(seat.player)
        return Renderer(
            wording,
            case,
            self.now,
            seat.hours,
            briefing,
            may_host=may_host,
            has_board=self.runtime.has_board,
        )

    def renderer_for(self, player_id: str | None = None, hours: Hours | None = None) -> Renderer:
        """For someone who is at no table."""
        wording, may_host = self.runtime.wording, self.runtime.may_host(player_id)
        return Renderer(
            wording,
            self.case(None),
            self.now,
            hours,
            may_host=may_host,
            has_board=self.runtime.has_board,
        )

    @contextmanager
    def blameless(self) -> Iterator[None]:
        """A fault in here is no reason to stop a game."""
        blamed, self.blamed = self.blamed, None
        yield
        self.blamed = blamed

    def _track(self, table: Table) -> None:
        self.tables[table.id] = Loaded(
            table, table.seated(), table.wait, table.game, table.mid_game, table.log_end
        )
