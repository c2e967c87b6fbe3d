"""How each kind of database is connected to."""

import sqlite3
from typing import Any

from sqlalchemy import URL, Engine, StaticPool, create_engine, event

WAIT_SECONDS = 5  # for a lock or a connection; Twilio gives a webhook 15
_POSTGRESQL_CONNECTIONS = 8  # of the smallest hosted plans' 20, two servers leave 4 for commands
_SQLITE_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


def sqlite_engine(url: URL, *, is_file: bool) -> Engine:
    pool: dict[str, Any] = {"pool_use_lifo": True, "max_overflow": -1}
    engine = create_engine(
        url,
        connect_args={"isolation_level": None, "timeout": WAIT_SECONDS, "check_same_thread": False},
        **(pool if is_file else {"poolclass": StaticPool}),
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def postgresql_engine(url: URL) -> Engine:
    engine = create_engine(
        url,
        pool_size=_POSTGRESQL_CONNECTIONS,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        pool_use_lifo=True,
        connect_args={"connect_timeout": WAIT_SECONDS, "tcp_user_timeout": 10_000},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        # A server that hangs while it holds a lock must not hang the others.
        connection.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")
        connection.execute(f"SET idle_in_transaction_session_timeout = '{3 * WAIT_SECONDS}s'")
        connection.commit()

    return engine
