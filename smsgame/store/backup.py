"""A consistent copy of a live SQLite database. Copying the file would miss what is in its WAL."""

import sqlite3
from contextlib import closing
from pathlib import Path

from smsgame.errors import OperatorError


def copy_database(source: Path, target: Path) -> None:
    """Any release's database will do, since the time for a backup is before a migration."""
    try:
        target.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise OperatorError(f"{target} already exists. Give another name, or delete it.") from None
    except OSError as error:
        raise OperatorError(f"{target} cannot be written: {error.strerror}") from None
    try:
        _copy(source, target)
    except BaseException:
        target.unlink()  # half a backup must not pass for one
        raise


def _copy(source: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            if not live.execute("PRAGMA table_info(game_table)").fetchall():
                raise OperatorError(f"{source} is not an smsgame database.")
            live.backup(copy)
    except sqlite3.Error as error:
        raise OperatorError(f"{source} cannot be copied to {target}: {error}") from None
