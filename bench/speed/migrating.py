"""How long an upgrade keeps a server from starting."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from bench.speed.data import Data
from bench.speed.figures import Figure
from bench.speed.recording import read_table
from bench.speed.rig import copy_of
from smsgame.store import Store

_STORED = Path(__file__).parents[2] / "tests" / "service" / "stored" / "format1.sql"
# A copy's ids end in its number. What is not named here is copied as it is.
_RENAMED = {
    "game_table": {"id": "id || copy", "code": "code || copy"},
    "player": {"id": "id || copy", "table_id": "table_id || copy"},
    "sitting": {"player_id": "player_id || copy", "table_id": "table_id || copy"},
    "outbox": {"id": "NULL", "player_id": "player_id || copy", "table_id": "table_id || copy"},
}


def from_format_1(data: Data) -> Iterator[Figure]:
    for name, games in (("small", 100), ("large", 100_000)):
        path = data.folder / f"format1-{name}.db"
        last = _build(path, games)
        with copy_of(path) as url, closing(Store(url)) as store:
            store.is_migrated()  # loads Alembic
            started = time.perf_counter()
            store.migrate()
            took = time.perf_counter() - started
            read_table(store, last)
        path.unlink()
        yield Figure(f"format_1_{name}_s", f"migrating {games:,} games from format 1", took, "s")


def _build(path: Path, games: int) -> str:
    """At least this many, each with players and texts of its own. Returns the last one's id."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA synchronous=OFF; PRAGMA cache_size=-500000")
        database.executescript(_STORED.read_text("utf-8"))
        [(originals,)] = database.execute("SELECT count(*) FROM game_table")
        database.execute("CREATE TEMP TABLE copies (copy)")
        numbers = [(f"-{number}",) for number in range((games - 1) // originals)]
        database.executemany("INSERT INTO copies VALUES (?)", numbers)
        for table, renamed in _RENAMED.items():
            names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(renamed.get(name, name) for name in names)
            database.execute(f"INSERT INTO {table} SELECT {values} FROM {table}, copies")
        database.commit()
        [(last,)] = database.execute("SELECT id FROM game_table ORDER BY rowid DESC LIMIT 1")
    return str(last)
