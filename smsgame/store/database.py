"""Connections and transactions."""

import hmac
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import PoolProxiedConnection, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlmodel import Session, select

from engine.case import Case
from smsgame.errors import OperatorError
from smsgame.store import schema
from smsgame.store.engines import postgresql_engine, sqlite_engine
from smsgame.store.errors import ConflictError, StoreError
from smsgame.store.fair_lock import FairLock
from smsgame.store.group_commit import GroupCommit
from smsgame.store.transaction import Transaction

T = TypeVar("T")

_DEADLOCK = "40P01"
_TRIES = 5


class Store:
    def __init__(self, database_url: str) -> None:
        try:
            url = make_url(database_url)
        except (ArgumentError, ValueError):
            raise OperatorError("DATABASE_URL is not a valid database address.") from None
        self.dialect = url.get_backend_name()
        is_file = self.dialect == "sqlite" and url.database not in (None, "", ":memory:")
        self.path = Path(str(url.database)) if is_file else None
        self.engine = (
            sqlite_engine(url, is_file=is_file)
            if self.dialect == "sqlite"
            else postgresql_engine(url)
        )
        # Threads queue here in order; SQLite's own lock makes them sleep and poll.
        self._writer: AbstractContextManager[Any] = (
            FairLock() if self.dialect == "sqlite" else nullcontext()
        )
        self._errors = (self.engine.dialect.loaded_dbapi.Error, SQLAlchemyError)
        self._kept: PoolProxiedConnection | None = None
        self._this_thread = threading.local()
        self._cases: dict[str, Case] = {}  # by digest, so they never go stale

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        group: GroupCommit | None = getattr(self._this_thread, "group", None)
        with self._reporting_errors(), group.write() if group else self._write() as transaction:
            yield transaction

    @contextmanager
    def one_commit(self) -> Iterator[None]:
        """Until the end of this, what this thread writes is neither durable nor seen by others."""
        with GroupCommit(self._write) as group:
            self._this_thread.group = group
            try:
                yield
            finally:
                self._this_thread.group = None
            group.check()

    def transact(self, work: Callable[[Transaction], T]) -> T:
        """Write, and start again if another transaction gets in the way."""
        for _ in range(_TRIES - 1):
            with suppress(ConflictError), self.write() as transaction:
                return work(transaction)
        with self.write() as transaction:
            return work(transaction)

    @contextmanager
    def session(self, *, writes: bool = False) -> Iterator[Session]:
        """For everything off the path of a text. It commits on the way out."""
        turn = self._writer if writes else nullcontext()
        with (
            turn,
            self._reporting_errors(),
            Session(self.engine, expire_on_commit=False) as session,
        ):
            if self.dialect == "sqlite":
                session.connection().exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield session
            session.commit()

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
        instance, _ = self._identity
        return instance

    def player_id(self, phone: str) -> str:
        _, salt = self._identity
        return hmac.digest(salt.encode(), phone.encode(), "sha256")[:12].hex()

    def seal(self, table_id: str) -> str:
        """Shows that a link to this table's case file was made here."""
        _, salt = self._identity
        return hmac.digest(salt.encode(), f"case file {table_id}".encode(), "sha256")[:12].hex()

    def empty_log(self) -> None:
        """SQLite's log keeps old pages, and so deleted rows, until it is cut."""
        if self.path:
            with self._writer, self._reporting_errors(), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA busy_timeout=200")  # a backup may be reading
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                connection.invalidate()  # so that no step inherits the short wait

    def close(self) -> None:
        with self._writer:
            if self._kept:
                self._kept.close()
                self._kept = None
        self.engine.dispose()

    @cached_property
    def _identity(self) -> tuple[str, str]:
        with self.session() as session:
            return session.exec(select(schema.Status.instance, schema.Status.salt)).one()

    @contextmanager
    def _write(self) -> Iterator[Transaction]:
        # Without IMMEDIATE, SQLite would let two steps read the same table and lose a move.
        with (
            self._writer,
            self._transaction("BEGIN IMMEDIATE", keep=bool(self.path)) as transaction,
        ):
            yield transaction

    @contextmanager
    def _transaction(self, sqlite_begin: str, *, keep: bool = False) -> Iterator[Transaction]:
        """Writers who take turns `keep` one connection, which spares each a trip to the pool."""
        with self._reporting_errors():
            connection = self._kept if keep and self._kept else self.engine.raw_connection()
            if keep:
                self._kept = None  # until it has committed
            try:
                cursor = connection.cursor()
                if self.dialect == "sqlite":
                    cursor.execute(sqlite_begin)
                yield Transaction(cursor, self.dialect, self._cases)
                connection.commit()
                if keep:
                    self._kept = connection
            except self._errors:
                if getattr(connection.driver_connection, "closed", False):
                    connection.invalidate()
                    self.engine.dispose()  # if one connection is dead, its fellows are too
                raise
            finally:
                if connection is not self._kept:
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
