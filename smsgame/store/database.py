"""Connections and transactions."""

import hmac
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import Engine, StaticPool, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from smsgame.errors import OperatorError
from smsgame.store.outbox import Outbox
from smsgame.store.players import Inbox, Players
from smsgame.store.status import SharedStatus
from smsgame.store.tables import Tables

_WAIT_SECONDS = 5  # for a lock or a connection; Twilio gives a webhook 15
_POSTGRESQL_CONNECTIONS = 10  # two servers fit the smallest hosted plans
_DEADLOCK = "40P01"
_SQLITE_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class StoreError(OperatorError):
    """The database is full, locked or out of reach. Nothing was written."""


class ConflictError(StoreError):
    """Another transaction got in the way. Running this one again will do."""


class Transaction:
    def __init__(self, cursor: DBAPICursor, dialect: str) -> None:
        self.tables = Tables(cursor, dialect)
        self.players = Players(cursor, dialect)
        self.inbox = Inbox(cursor, dialect)
        self.outbox = Outbox(cursor, dialect)
        self.status = SharedStatus(cursor, dialect)
        self.excludes_others = dialect == "sqlite"  # so whatever it reads is as good as locked


class Store:
    def __init__(self, database_url: str) -> None:
        try:
            url = make_url(database_url)
        except (ArgumentError, ValueError):
            raise OperatorError("DATABASE_URL is not a valid database address.") from None
        self.dialect = url.get_backend_name()
        is_file = self.dialect == "sqlite" and url.database not in (None, "", ":memory:")
        self.path = Path(str(url.database)) if is_file else None
        self.engine = self._sqlite(url) if self.dialect == "sqlite" else self._postgresql(url)
        # Threads queue here in order; SQLite's own lock makes them sleep and poll.
        self._writer: AbstractContextManager[Any] = (
            Lock() if self.dialect == "sqlite" else nullcontext()
        )
        self._errors = (self.engine.dialect.loaded_dbapi.Error, SQLAlchemyError)

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        # Without IMMEDIATE, SQLite would let two steps read the same table and lose a move.
        with self._writer, self._transaction("BEGIN IMMEDIATE") as transaction:
            yield transaction

    def read(self) -> AbstractContextManager[Transaction]:
        return self._transaction("BEGIN")

    def migrate(self) -> None:
        """Create or upgrade the database. Safe when several servers start together."""
        from smsgame.store import migrations  # Alembic is slow to load, and needed only here

        with self._reporting_errors():
            if self.path:
                self.path.touch(mode=0o600)  # SQLite gives its side files the same mode
            migrations.upgrade(self.engine)

    def is_migrated(self) -> bool:
        from smsgame.store import migrations

        if self.path and not self.path.exists():
            return False
        with self._reporting_errors():
            return migrations.is_current(self.engine)

    @property
    def instance(self) -> str:
        """Tells this database from any other."""
        return self._identity[0]

    def player_id(self, phone: str) -> str:
        return hmac.digest(self._identity[1].encode(), phone.encode(), "sha256")[:12].hex()

    def close(self) -> None:
        self.engine.dispose()

    @cached_property
    def _identity(self) -> tuple[str, str]:
        with self.read() as transaction:
            return transaction.status.identity()

    @contextmanager
    def _transaction(self, sqlite_begin: str) -> Iterator[Transaction]:
        with self._reporting_errors():
            connection = self.engine.raw_connection()
            try:
                cursor = connection.cursor()
                if self.dialect == "sqlite":
                    cursor.execute(sqlite_begin)
                yield Transaction(cursor, self.dialect)
                connection.commit()
            except self._errors as error:
                if self.dialect != "sqlite" and getattr(error, "sqlstate", None) != _DEADLOCK:
                    connection.invalidate()
                    self.engine.dispose()  # if one connection is dead, its fellows are too
                raise
            finally:
                connection.close()  # back to the pool, which rolls back what is left

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except (*self._errors, OSError) as error:
            cause = getattr(error, "orig", error)
            if getattr(cause, "sqlstate", None) == _DEADLOCK:
                raise ConflictError("The database was busy. Try again.") from None
            # Only the first line: the rest can quote the row, and so a phone number.
            reason = str(cause).partition("\n")[0]
            raise StoreError(f"The database in DATABASE_URL cannot be used: {reason}") from None

    def _sqlite(self, url: Any) -> Engine:
        pool: dict[str, Any] = {"pool_use_lifo": True, "max_overflow": -1}
        engine = create_engine(
            url,
            connect_args={
                "isolation_level": None,
                "timeout": _WAIT_SECONDS,
                "check_same_thread": False,
            },
            **(pool if self.path else {"poolclass": StaticPool}),
        )

        @event.listens_for(engine, "connect")
        def configure(connection: sqlite3.Connection, _record: object) -> None:
            for pragma in _SQLITE_PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")

        return engine

    def _postgresql(self, url: Any) -> Engine:
        return create_engine(
            url,
            pool_size=_POSTGRESQL_CONNECTIONS,
            max_overflow=0,
            pool_timeout=_WAIT_SECONDS,
            pool_use_lifo=True,
            connect_args={"connect_timeout": _WAIT_SECONDS, "tcp_user_timeout": 10_000},
        )
