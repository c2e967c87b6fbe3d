"""What every step shares: the store, the rules of the house, and the clocks."""

import logging
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import TypeVar

from engine.case import Case
from smsgame.budget import Budget, next_midnight
from smsgame.casefile import load_cases
from smsgame.settings import GameSettings
from smsgame.store import ConflictError, Store, Transaction

Clock = Callable[[], float]
T = TypeVar("T")

_TRIES = 5

log = logging.getLogger("smsgame")


class House:
    def __init__(self, settings: GameSettings, store: Store, clock: Clock, chance: Random) -> None:
        self.settings, self.store, self.clock, self.chance = settings, store, clock, chance
        self.times = settings.times()
        self.cases = load_cases(settings.smsgame_cases)
        self.on_texts_queued: Callable[[], None] = lambda: None
        # As of the last sweep, which is at most a second old.
        self.resumed_at = 0.0
        self.budget = Budget.AMPLE
        self._stored_cases: dict[str, Case] = {}

    def clocks_from(self, now: float) -> float:
        return next_midnight(now) if self.budget >= Budget.CLOCKS_FROZEN else self.resumed_at

    def budget_now(self, transaction: Transaction, now: float) -> Budget:
        return Budget.of(transaction.status.spent_today(now), self.settings.smsgame_daily_segments)

    def stored_case(self, transaction: Transaction, digest: str) -> Case:
        if digest not in self._stored_cases:
            self._stored_cases[digest] = transaction.tables.case(digest)
        return self._stored_cases[digest]

    def transact(self, work: Callable[[Transaction], T]) -> T:
        for _ in range(_TRIES - 1):
            try:
                with self.store.write() as transaction:
                    return work(transaction)
            except ConflictError:
                continue
        with self.store.write() as transaction:
            return work(transaction)


def describe(error: BaseException) -> str:
    """The type and the path that led to it. Never the message, which could hold a hand."""
    frames = traceback.extract_tb(error.__traceback__)[-4:]
    return f"{type(error).__name__} at " + " < ".join(
        f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames)
    )
