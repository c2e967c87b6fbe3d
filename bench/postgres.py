"""A PostgreSQL cluster that lives for one `with` block, on a spare loopback port."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from bench.servers import spare_port


class NoPostgresError(RuntimeError):
    pass


class Cluster:
    def __init__(self, folder: Path, *, durable: bool) -> None:
        self._programs, self._folder, self._durable = _find_programs(), folder, durable
        self._port = spare_port()
        self._numbers = count(1)
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--username=smsgame", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def new_database(self) -> str:
        """Create an empty database, and return its DATABASE_URL."""
        name = f"game{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def start(self) -> None:
        options = (
            f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' "
            f"-c max_connections=200 -c fsync={self._durable}"
        )
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def stop(self) -> None:
        if (self._folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _url(self, database: str) -> str:
        return f"postgresql://smsgame@127.0.0.1:{self._port}/{database}"

    def _run(self, program: str, *arguments: str) -> None:
        done = subprocess.run(
            [self._programs / program, "--pgdata=data", *arguments],
            cwd=self._folder,
            user=self._user,
            env={"PATH": os.defpath, "LC_ALL": "C"},
            capture_output=True,
            text=True,
            timeout=90,
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")


@contextmanager
def throwaway_cluster(*, durable: bool = True) -> Iterator[Cluster]:
    """`durable=False` turns fsync off, which suits tests and would flatter a benchmark."""
    with tempfile.TemporaryDirectory(prefix="smsgame-postgres-") as folder:
        cluster = Cluster(Path(folder), durable=durable)
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()


def _find_programs() -> Path:
    # Debian keeps the server's programs off the PATH.
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if found is None:
        raise NoPostgresError("PostgreSQL is not installed (apt-get install postgresql)")
    return Path(found).resolve().parent
