"""The service's face: what the web routes, the jobs, the sender and the command line call."""

import time
from functools import partial
from random import Random, SystemRandom

from smsgame.carrier.failures import remedy_for
from smsgame.service import dispatch, housekeeping, sweep
from smsgame.service.house import Clock, House
from smsgame.service.step import BrokenGameError, Step, run_step
from smsgame.service.visit import Door, Incoming, apologise, visit
from smsgame.settings import GameSettings
from smsgame.store import Store
from smsgame.table import flow
from smsgame.table.model import SILENCE_LIMIT
from smsgame.table.waits import Closure, Over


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
            run_step(
                self.house, partial(apologise, incoming, player_id, told=bool(broken.table_id))
            )

    def receipt(self, text_id: int, error_code: int) -> None:
        """Twilio could not deliver a text that it had accepted."""
        dispatch.bounce(self.house, text_id, dispatch.Failure(error_code, remedy_for(error_code)))

    def exchange(self, results: list[dispatch.Result], most: int, rate: float) -> dispatch.Round:
        return dispatch.exchange(self.house, results, most, rate)

    def sweep(self) -> None:
        sweep.sweep(self.house, self.wall)

    def report_carrier(self, *, up: bool) -> None:
        sweep.report_carrier(self.house, self.wall(), up=up)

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
