"""The service's face: what the web routes, the jobs, the sender and the command line call."""

import time
from random import Random, SystemRandom

from smsgame.carriers import Carrier, Fate, Incoming
from smsgame.casefile import load_cases
from smsgame.service import board_links, deadlines
from smsgame.service.inbound import reading_back, receiving
from smsgame.service.operations import housekeeping, tables
from smsgame.service.outbound import bounces, dispatch, outages
from smsgame.service.running import insist, run
from smsgame.service.runtime import Clock, Conditions, Coverage, Runtime
from smsgame.settings import GameSettings
from smsgame.store import Store, reports
from smsgame.table.model import SILENCE_LIMIT
from smsgame.writing.wording import load_wording


class Service:
    def __init__(
        self,
        settings: GameSettings,
        store: Store,
        coverage: Coverage | None = None,
        *,
        clock: Clock = time.time,
        wall: Clock = time.time,
        chance: Random | None = None,
    ) -> None:
        self.store = store
        self.runtime = Runtime(
            settings=settings,
            store=store,
            coverage=coverage or Coverage(),
            cases=load_cases(settings.smsgame_cases),
            wording=load_wording(),
            times=settings.times(),
            clock=clock,
            wall=wall,
            chance=chance or SystemRandom(),
            conditions=Conditions(settings.smsgame_daily_segments),
            hosts=frozenset(map(store.player_id, settings.smsgame_hosts)),
        )

    def receive(self, text: Incoming) -> None:
        """Act on a text exactly once. `StoreError` means that it was not, and may be retried."""
        self.runtime.conditions.heard_at = self.runtime.wall()
        receiving.receive(self.runtime, text)

    def learn_fate(self, text_id: int, fate: Fate) -> None:
        bounces.bounce(self.runtime, bounces.Bounce(text_id, fate))

    def exchange(self, results: list[dispatch.Result], most: int, rate: float) -> dispatch.Round:
        return dispatch.exchange(self.runtime, results, most, rate)

    def sweep(self, carrier: Carrier | None = None) -> None:
        """Without a carrier, it is taken to be answering."""
        deadlines.sweep(self.runtime, carrier)

    def watch_carrier(self, carrier: Carrier) -> None:
        outages.watch(self.runtime, carrier)

    def read_back(self, carrier: Carrier) -> None:
        reading_back.read_back(self.runtime, carrier)

    def next_deadline(self) -> float | None:
        """The earliest moment that any table waits for, a week's silence aside."""
        with self.store.session() as session:
            return reports.next_due(session, self.runtime.clock() + SILENCE_LIMIT / 2)

    def board_path(self, phone: str) -> str | None:
        """Of the link that BOARD would send this phone, if it would send one."""
        return board_links.path_for(self.runtime, self.store.player_id(phone))

    def purge(self) -> None:
        housekeeping.purge(self.runtime)

    def finish_erasing(self) -> None:
        housekeeping.finish_erasing(self.runtime)

    def forget(self, phone: str) -> bool:
        """False if nothing was stored about them."""
        return insist(self.runtime, housekeeping.forget, self.store.player_id(phone))

    def keep_opt_out(self, player_id: str) -> None:
        insist(self.runtime, housekeeping.keep_opt_out, player_id)

    def close_table(self, table_id: str) -> bool:
        return run(self.runtime, tables.close, table_id)

    def reopen_table(self, table_id: str) -> bool:
        return run(self.runtime, tables.reopen, table_id)
