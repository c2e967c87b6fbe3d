"""One clock for all servers: the database's, wherever several can share it."""

import time
from contextlib import suppress

from sqlmodel import func, select

from smsgame.store.database import Store
from smsgame.store.errors import StoreError

_SLOWEST_SECONDS = 0.5  # a slower answer says too little about the time


class DatabaseClock:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._offset = time.time() - time.monotonic()
        self.set()

    def __call__(self) -> float:
        return time.monotonic() + self._offset

    def set(self) -> None:
        with suppress(StoreError), self._store.session() as session:
            session.connection()  # so that the wait for one is not timed
            asked_at = time.monotonic()
            told = session.exec(select(func.clock_timestamp())).one()
            if (took := time.monotonic() - asked_at) < _SLOWEST_SECONDS:
                self._offset = told.timestamp() - (asked_at + took / 2)
