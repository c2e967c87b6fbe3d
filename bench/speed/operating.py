"""What an operator waits for: each verb of the command line, and the purge."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

import templates
from bench.servers import Server
from bench.speed.cloning import FINISHED_WITHIN
from bench.speed.data import Data, Database
from bench.speed.figures import Figure
from bench.speed.rig import copy_of, serving
from smsgame.casefile import DEFAULT_CASE
from smsgame.sandbox.offline import Offline
from smsgame.service.operations.housekeeping import FINISHED_GAME_DAYS
from smsgame.table.pace import DAY

_SMSGAME = str(Path(sys.executable).with_name("smsgame"))
_WITHOUT_A_DATABASE = (
    ("check-case", str(templates.ROOT / "cases" / f"{DEFAULT_CASE}.toml")),
    ("play", "--auto", "--seed=1"),
    ("simulate", "--games=10"),
)


def verbs(data: Data) -> Iterator[Figure]:
    took = median(_run(data.folder, {}, "--help") for _ in range(5))
    yield Figure("help_s", "smsgame --help", took, "s", 0.3)
    for verb, *arguments in _WITHOUT_A_DATABASE:
        options = " ".join(word for word in arguments if word.startswith("--"))
        took = _run(data.folder, {}, verb, *arguments)
        yield Figure(f"{verb.replace('-', '_')}_s", f"smsgame {verb} {options}", took, "s")
    with Server({}, command=("/bin/sh", "-c", 'exec "$0" demo --port "$PORT"', _SMSGAME)) as demo:
        demo.env["TMPDIR"] = str(demo.folder)  # killed, it cannot remove its own folder
        yield Figure("demo_s", "smsgame demo, until it answers", _start(demo), "s")
    for database in (data.small, data.large):
        yield from _on(database)


def purge(data: Data) -> Iterator[Figure]:
    """As after a day without one: all sent texts go, and a sixth of the finished games."""
    later = time.time() + (FINISHED_GAME_DAYS + 1) * DAY - FINISHED_WITHIN
    for database in (data.small, data.large):
        with (
            copy_of(database.path) as url,
            closing((offline := Offline(now=later, database_url=url)).store),
        ):
            before, started = _stored_games(offline), time.perf_counter()
            offline.service.purge()
            took, gone = time.perf_counter() - started, before - _stored_games(offline)
        measure = f"a day's purge, {database.name} ({gone:,} games go)"
        yield Figure(f"purge_{database.name}_s", measure, took, "s")


def _on(database: Database) -> Iterator[Figure]:
    with serving(database.path) as rig:
        server = rig.servers[0]
        server.terminate()
        timings = {"serve": _start(server)}
        for verb, *arguments in (
            ("migrate",),
            ("connect", "--yes"),
            ("doctor",),
            ("games",),
            ("forget", database.live[0].texts[0].phone),
            ("backup", "backup.db"),
        ):
            timings[verb] = _run(server.folder, server.env, verb, *arguments)
    for verb, took in timings.items():
        yield Figure(f"{verb}_{database.name}_s", f"smsgame {verb}, {database.name}", took, "s")


def _start(server: Server) -> float:
    started = time.perf_counter()
    server.start()
    return time.perf_counter() - started


def _run(folder: Path, env: dict[str, str], *arguments: str) -> float:
    started = time.perf_counter()
    done = subprocess.run(
        [_SMSGAME, *arguments],
        env={"PATH": os.defpath, **env},
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=60,
    )
    if done.returncode:
        raise RuntimeError(f"smsgame {arguments[0]} failed:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - started


def _stored_games(offline: Offline) -> int:
    with offline.store.engine.connect() as connection:
        return int(connection.exec_driver_sql("SELECT count(*) FROM game_table").scalar_one())
