"""Putting one SQLite file in the place of another, without harm to either."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import StaticPool, create_engine
from sqlalchemy.exc import DBAPIError, NoResultFound

from smsgame.errors import OperatorError
from smsgame.store.roll import Roll, read_roll

# The last is for a missing table. Any other error, such as a lack of permission, can be mended.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


@contextmanager
def held_alone(database: Path) -> Iterator[Roll | None]:
    """Keeps every other process out. Gives its roll, or None if it is missing or damaged."""
    if not database.exists() or not database.stat().st_size:
        yield None  # opening an empty file would delete the log beside it
        return
    with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as connection:
        roll = None
        try:
            with suppress(NoResultFound):
                roll = _lock_and_read(connection)
        except (sqlite3.Error, DBAPIError) as error:
            cause = getattr(error, "orig", error)
            # Text that does not decode comes with no code.
            code = getattr(cause, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise OperatorError(
                    f"A server or another program has {database} open. Stop it, then try again."
                ) from None
            if code not in _DAMAGE:
                raise OperatorError(f"{database} cannot be read: {cause}") from None
        yield roll


def _lock_and_read(connection: sqlite3.Connection) -> Roll | None:
    connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    if not is_sound(connection, "player"):  # a row that went unread would pass for an erasure
        return None
    return read_roll(create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool))


def is_sound(connection: sqlite3.Connection, table: str = "") -> bool:
    check = f"PRAGMA integrity_check({table})" if table else "PRAGMA integrity_check"
    return connection.execute(check).fetchall() == [("ok",)]


def swap(replacement: Path, database: Path) -> Path | None:
    """Returns where the old database now is. One rename is the whole change of what is served."""
    stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    kept = database.with_name(f"{database.stem}.before-restore-{stamp}.db")
    if database.exists():
        os.chown(replacement, database.stat().st_uid, -1)  # root may restore for the server's user
        kept.hardlink_to(database)
        kept.chmod(0o600)
    # Only a damaged database still has its log, which SQLite would replay into the new one.
    if (log := Path(f"{database}-wal")).exists():
        kept.touch(mode=0o600)
        log.rename(f"{kept}-wal").chmod(0o600)
    Path(f"{database}-shm").unlink(missing_ok=True)
    replacement.replace(database)
    return kept if kept.exists() else None
