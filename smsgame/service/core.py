"""The service's face: what the web routes, the jobs, the sender and the command line call."""

import time
from collections.abc import Callable
from functools import partial
from random import Random, SystemRandom

from smsgame.carrier.failures import remedy_for
from smsgame.casefile import DEFAULT_CASE
from smsgame.service import bounces, dispatch, housekeeping, outages, sweep
from smsgame.service.house import Clock, House
from smsgame.service.running import BrokenGameError, run_step
from smsgame.service.step import Step
from smsgame.service.visit import Door, Incoming, apologise, visit
from smsgame.settings import GameSettings
from smsgame.store import Store
from smsgame.table import flow
from smsgame.table.model import SILENCE_LIMIT
from smsgame.table.waits import Closure, Over
from smsgame.talk.vocabulary import Vocabulary


class Service:
    def __init__(
        self,
        settings: GameSettings,
        store: Store,
        *,
        clock: Clock = time.time,
        wall: Clock = time.time,
        chance: Random | None = None,
    ) -> None:
        """Games run by `clock`, which a sandbox may skip forward; outages are timed by `wall`."""
        self.house = House(settings, store, clock, chance or SystemRandom())
        self.store, self.wall = store, wall

    def receive(self, incoming: Incoming, door: Door) -> None:
        """Act on a text exactly once. `StoreError` means that it was not, and may be retried."""
        player_id = self.store.player_id(incoming.phone)
        try:
            run_step(self.house, lambda step: visit(step, incoming, player_id, door))
        except BrokenGameError as broken:
            if broken.table_id and self._opts_out(incoming):
                self.receive(incoming, door)  # that table is now aside, and cannot get in the way
                return
            run_step(
                self.house, partial(apologise, incoming, player_id, told=bool(broken.table_id))
            )

    def receipt(self, text_id: int, error_code: int) -> None:
        """Twilio could not deliver a text that it had accepted."""
        bounces.bounce(self.house, text_id, bounces.Failure(error_code, remedy_for(error_code)))

    def exchange(self, results: list[dispatch.Result], most: int, rate: float) -> dispatch.Round:
        return dispatch.exchange(self.house, results, most, rate)

    def sweep(self) -> None:
        sweep.sweep(self.house, self.wall)

    def watch_carrier(self, probe: Callable[[], bool]) -> None:
        """Tell all servers whether Twilio is down. `probe` asks it, if the outbox cannot say."""
        self.report_carrier(up=outages.carrier_is_up(self.house, probe))

    def report_carrier(self, *, up: bool) -> None:
        outages.report_carrier(self.house, self.wall(), up=up)

    def next_deadline(self) -> float | None:
        """The earliest moment that any table waits for, a week's silence aside."""
        with self.store.read() as transaction:
            return transaction.tables.next_due(self.house.clock() + SILENCE_LIMIT / 2)

    def purge(self) -> None:
        housekeeping.purge(self.house)

    def finish_erasing(self) -> None:
        housekeeping.finish_erasing(self.house)

    def forget(self, phone: str) -> bool:
        return housekeeping.forget(self.house, self.store.player_id(phone))

    def close_table(self, table_id: str) -> bool:
        """End a table and tell its players, or delete one set aside. False if neither is there."""

        def work(step: Step) -> bool:
            table = step.lock_table(table_id)
            if table is None or isinstance(table.wait, Over):
                return step.tx.tables.delete(table_id, only_if_aside=True)
            flow.close(table, Closure.OPERATOR, step.now)
            step.finish(table)
            return True

        return run_step(self.house, work)

    def _opts_out(self, incoming: Incoming) -> bool:
        return incoming.opts_out(incoming.read(Vocabulary(self.house.cases[DEFAULT_CASE])))
