"""The real service on a virtual clock, with no HTTP and no threads: texts in, texts out."""

from random import Random
from typing import Any, Self
from uuid import uuid4

from msgspec import Struct

from engine.moves import TurnMove
from smsgame.carriers import SENT, Incoming
from smsgame.conversation import describing
from smsgame.service import Coverage, Service
from smsgame.service.outbound.dispatch import Result
from smsgame.service.unit_of_work import Place, UnitOfWork
from smsgame.settings import GameSettings, made_up
from smsgame.store import Store, reports
from smsgame.table.briefing import Briefing
from smsgame.table.model import Table
from smsgame.writing.compose import Purpose
from smsgame.writing.renderer import Renderer

NUMBER = "+12025550100"
MONDAY_9AM = 1_799_071_200.0  # in Washington, where the fictional +1 202 555 01xx numbers are
UNLIMITED = 10**9


class Delivered(Struct, frozen=True):
    id: int
    phone: str
    body: str
    purpose: Purpose
    segments: int
    at: float


class Offline:
    def __init__(self, seed: int | None = None, now: float = MONDAY_9AM, **settings: Any) -> None:
        countries = settings.get("smsgame_countries", "").split()
        defaults = {"database_url": "sqlite://", "smsgame_daily_segments": UNLIMITED}
        self.settings = made_up(GameSettings, **defaults | settings)
        self.now = now
        self.wall = 1.0  # stands still, so that skipping ahead is not taken for an outage
        self.store = Store(self.settings.database_url)
        self.store.migrate()
        self.service = Service(
            self.settings,
            self.store,
            Coverage(NUMBER, frozenset({"US", *countries}), "host@example.com"),
            clock=lambda: self.now,
            wall=lambda: self.wall,
            chance=Random(seed),
        )

    @classmethod
    def like(cls, settings: GameSettings, seed: int | None) -> Self:
        """With an operator's paces, quiet hours and cases, but not their database or limits."""
        wanted = ("cases", "quiet_hours", "live", "day", "slow")
        values = {f"smsgame_{name}": getattr(settings, f"smsgame_{name}") for name in wanted}
        return cls(seed, smsgame_texts_per_minute=UNLIMITED, **values)

    def table(self, table_id: str) -> Table:
        with self.store.read() as transaction:
            table = transaction.tables.lock(table_id)
        assert table is not None
        return table

    def table_of(self, phone: str) -> Table:
        """The table that a phone is at, or last played at."""
        player_id = self.store.player_id(phone)
        with self.store.read() as transaction:
            player = transaction.players.get(player_id)
        assert player is not None
        return self.table(player.table_id or player.profile.last_table or "")

    def renderer(self, table: Table, seat: int) -> Renderer:
        """Words things as they are worded for one seat."""
        with self.store.read() as transaction:
            uow, place = UnitOfWork(self.service.runtime, transaction), Place(table, seat)
            return uow.renderer(place)

    def briefing(self, table: Table, seat: int) -> Briefing:
        briefing = self.renderer(table, seat).briefing
        assert briefing is not None
        return briefing

    def words_for(self, table: Table, seat: int, move: TurnMove) -> str:
        """A move as that seat's menu would word it."""
        return self.renderer(table, seat).render(describing.move(move, table.dealt.view(seat)))

    def receive(self, phone: str, body: str) -> None:
        self.service.receive(Incoming(f"SM{uuid4().hex}", phone, body))

    def text(self, phone: str, body: str) -> list[Delivered]:
        """Every text, to anyone, that this one brings about."""
        self.receive(phone, body)
        return self.drain()

    def run_until(self, moment: float) -> list[Delivered]:
        """Let time pass, stopping at each deadline on the way."""
        delivered = []
        while (due_at := self.next_due()) is not None and due_at <= moment:
            self.now = max(self.now, due_at)
            self.service.sweep()
            delivered += self.drain()
        self.now = moment
        return delivered + self.drain()

    def next_due(self) -> float | None:
        with self.store.session() as session:
            return reports.next_due(session, before=float("inf"))

    def drain(self) -> list[Delivered]:
        delivered: list[Delivered] = []
        results: list[Result] = []
        while True:
            claimed = self.service.exchange(results, most=1000, rate=UNLIMITED)
            if not claimed.texts and claimed.again_in != 0:
                return delivered
            delivered += [
                Delivered(t.id, t.phone, t.body, Purpose(t.purpose), t.segments, self.now)
                for t in claimed.texts
            ]
            results = [(text, SENT) for text in claimed.texts]
