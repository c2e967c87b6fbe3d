"""Real servers on one database, wired to the stand-in for Twilio."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from secrets import token_hex

from bench.servers import Server
from bench.speed.load import CLIENTS, Request, Run, post_all, webhook
from bench.speed.recording import SETTINGS, TIMES, Script, read_table
from smsgame.carriers.twilio.signature import Signatures
from smsgame.sandbox.carrier.twilio import SandboxCarrier
from smsgame.store import Store, reports

# Segments a second. At the first, one text uses up the number's allowance for days.
HELD_BACK, SHORT_CODE, UNPACED = 1e-6, 100, 1e9
METRICS_TOKEN = token_hex()


@dataclass(frozen=True)
class Rig:
    servers: list[Server]
    carrier: SandboxCarrier
    store: Store

    def webhook(self, phone: str, body: str) -> Request:
        signatures = Signatures(self.carrier.account.token, self.carrier.public_url)
        return webhook(phone, body, partial(signatures.sign, "/sms"))

    def replay(
        self, scripts: list[Script], *, clients: int = CLIENTS, reconnect: bool = False
    ) -> Run:
        """Fails unless every game ends up exactly where its recording did."""
        games = [[self.webhook(t.phone, t.body) for t in script.texts] for script in scripts]
        run = post_all(self.servers, games, clients=clients, reconnect=reconnect)
        self.check(scripts)
        return run

    def check(self, scripts: list[Script]) -> None:
        astray = [s for s in scripts if read_table(self.store, s.table_id).game != s.leads_to]
        if astray:
            raise RuntimeError(f"{len(astray)} of {len(scripts)} games did not go as recorded")

    def texts_waiting(self) -> int:
        with self.store.session() as session:
            return reports.texts_waiting(session)


@contextmanager
def serving(database: Path | str, rate: float = HELD_BACK, servers: int = 1) -> Iterator[Rig]:
    """A SQLite file is copied first. A PostgreSQL address is used as it is."""
    with ExitStack() as stack:
        url = stack.enter_context(copy_of(database)) if isinstance(database, Path) else database
        command = (sys.executable, "-m", "bench.speed.unsent")
        fleet = [stack.enter_context(Server({}, command=command)) for _ in range(servers)]
        carrier = stack.enter_context(SandboxCarrier(fleet[0].url))
        settings = {
            **SETTINGS,
            **{f"smsgame_{pace}__{it}": TIMES[it] for pace in ("live", "day") for it in TIMES},
            "smsgame_segments_per_second": rate,
            "smsgame_metrics_token": METRICS_TOKEN,
            "database_url": url,
        }
        for server in fleet:
            server.env = carrier.environment() | {k.upper(): str(v) for k, v in settings.items()}
            server.start()
            stack.callback(server.kill)  # before the carrier that it is calling goes away
        try:
            yield Rig(fleet, carrier, stack.enter_context(closing(Store(url))))
        except Exception as error:
            lines = [line for server in fleet for line in server.log.splitlines()]
            error.add_note("\n".join([line for line in lines if " INFO " not in line][-10:]))
            raise


@contextmanager
def copy_of(database: Path) -> Iterator[str]:
    """The DATABASE_URL of a copy."""
    with tempfile.TemporaryDirectory(dir=database.parent) as folder:
        copy = shutil.copy(database, folder)
        with open(copy, "rb") as file:
            os.fsync(file.fileno())  # or the first checkpoint would wait for the whole file
        yield f"sqlite:///{copy}"


def wait_until(done: Callable[[], bool], seconds: float = 60) -> None:
    give_up_at = time.monotonic() + seconds
    while not done():
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"Still not done after {seconds} s")
        time.sleep(0.05)
