"""The same moves on PostgreSQL, through one server and through two."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import psycopg
from sqlalchemy import select
from sqlmodel import SQLModel

from bench.postgres import throwaway_cluster
from bench.speed.data import Data, Database
from bench.speed.figures import Figure
from bench.speed.rig import serving
from bench.speed.usage import cpu_seconds
from smsgame.store import Store


def moves(data: Data) -> Iterator[Figure]:
    with throwaway_cluster() as cluster:
        for database in (data.small, data.large):
            _copy(database.path, url := cluster.new_database())
            for servers in (1, 2):
                yield from _measure(data, database, url, servers)


def _measure(data: Data, database: Database, url: str, servers: int) -> Iterator[Figure]:
    # A game can be played only once, so each fleet takes half. Each 16 hold every sort of table.
    games = data.games[(servers - 1) * 16 :][:16] + data.games[32:][servers - 1 :: 2]
    with serving(_for_sqlalchemy(url), servers=servers) as rig:
        rig.replay(data.warm_up[servers - 1 :: 2])
        before = _cpu_by_backend(url)
        run = rig.replay(games)
        spent = sum(cpu - before.get(pid, 0) for pid, cpu in _cpu_by_backend(url).items())
    key = f"postgres_{database.name}_{servers}"
    setting = f"PostgreSQL, {database.name}, {servers} server{'s' * (servers > 1)}"
    yield Figure(f"{key}_cpu_ms", f"{setting}: server CPU a move", run.cpu_ms, "ms")
    yield Figure(
        f"{key}_database_cpu_ms", "  PostgreSQL's own", spent * 1000 / len(run.waits), "ms"
    )
    yield Figure(f"{key}_p99_ms", "  p99 answer", run.p99_ms, "ms")
    yield Figure(f"{key}_per_second", "  moves", run.per_second, "/s")


def _cpu_by_backend(url: str) -> dict[int, float]:
    """Autovacuum's workers come and go, and so are left out."""
    others = "pid != pg_backend_pid() AND backend_type != 'autovacuum worker'"
    with psycopg.connect(url) as db:
        rows = db.execute(f"SELECT pid FROM pg_stat_activity WHERE {others}").fetchall()
    return {pid: cpu_seconds([pid]) for (pid,) in rows}


def _copy(source: Path, url: str) -> None:
    with closing(Store(_for_sqlalchemy(url))) as store:
        store.migrate()
    with (
        closing(Store(f"sqlite:///{source}")) as store,
        store.engine.connect() as sqlite,
        psycopg.connect(url, autocommit=True) as db,
    ):
        db.execute("SET session_replication_role = replica")  # skips the foreign keys' checks
        for table in SQLModel.metadata.sorted_tables:
            db.execute(f"DELETE FROM {table.name}")
            columns = ", ".join(table.columns.keys())
            with db.cursor().copy(f"COPY {table.name} ({columns}) FROM STDIN") as copy:
                for row in sqlite.execute(select(table)):
                    copy.write_row(row)
        db.execute("SELECT setval('outbox_id_seq', max(id)) FROM outbox")
        db.execute("VACUUM ANALYZE")
        db.execute("CHECKPOINT")


def _for_sqlalchemy(url: str) -> str:
    return url.replace("postgresql:", "postgresql+psycopg:")
