"""Is the database usable, and what does it say of the server's recent work?"""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from smsgame.carriers.kit import Kit
from smsgame.errors import OperatorError
from smsgame.findings import Finding, Verdict, fail, ok
from smsgame.store import Store, reports
from smsgame.table.pace import DAY

STALE_SECONDS = 60


@dataclass(frozen=True)
class Snapshot:
    instance: str
    seconds_since_sweep: float
    errors: dict[int, int]  # how often each code came up in the last day


def check_database(url: str) -> tuple[Finding, Snapshot | None]:
    try:
        with closing(Store(url)) as store:
            if not store.is_migrated():
                fix = "Its tables are missing or out of date. Start smsgame serve to migrate them."
                return fail("database", fix), None
            now = time.time()
            with store.session() as session:
                beat_at = reports.status(session).beat_at
                errors = reports.recent_errors(session, now - DAY)
            snapshot = Snapshot(store.instance, now - beat_at, errors)
    except OperatorError as error:
        return fail("database", str(error)), None
    return ok("database", "Open and migrated."), snapshot


def check_activity(snapshot: Snapshot, kit: Kit) -> Iterator[Finding]:
    if snapshot.seconds_since_sweep < STALE_SECONDS:
        yield ok("scheduler", "Keeping the games' clocks.")
    else:
        yield fail(
            "scheduler",
            "No heartbeat in the last minute, so no game's clock is running. "
            "Start smsgame serve with this DATABASE_URL, or read its log.",
        )
    if not snapshot.errors:
        yield ok("delivery", "No errors in the last day.")
    for code, count in sorted(snapshot.errors.items()):
        verdict = Verdict.FAIL if kit.needs_operator(code) else Verdict.NOTE
        yield Finding(
            verdict, "delivery", f"{count} x error {code} in the last day. {kit.advice(code)}"
        )
