"""`/healthz`: is the sweep running, and is the outbox moving?"""

from flask import Blueprint

from smsgame.carriers import Carrier
from smsgame.carriers.kit import Kit
from smsgame.findings import ServerHealth
from smsgame.service import Service
from smsgame.settings import Settings
from smsgame.store import reports

STALE_SWEEP_SECONDS = 15
STALE_OUTBOX_SECONDS = 300
STALE_OUTBOX_SEGMENTS = 60  # at a low rate, a queue this long is still only a queue


def routes(settings: Settings, service: Service, kit: Kit, carrier: Carrier | None) -> Blueprint:
    blueprint = Blueprint("health", __name__)
    longest_lag = max(
        STALE_OUTBOX_SECONDS, STALE_OUTBOX_SEGMENTS / settings.smsgame_segments_per_second
    )

    @blueprint.get("/healthz")
    def healthz() -> tuple[dict[str, object], int]:
        now, wall = service.runtime.clock(), service.runtime.wall()
        with service.store.session() as session:
            status, lag = reports.status(session), reports.outbox_lag(session, now)
            error = reports.latest_error(session) if status.stalled_since else None
        why_down = carrier.why_down() if carrier else None
        down = _with_cause(f"{kit.traits.name} is not taking texts", why_down)
        stalled = _with_cause("texts are not getting through", kit.advice(error) if error else None)
        checks = {
            "the sweep is stale": wall - status.beat_at > STALE_SWEEP_SECONDS,
            "the outbox is stale": lag > longest_lag,
            down: status.carrier_down_until > wall,
            stalled: bool(status.stalled_since),
        }
        problems = [problem for problem, found in checks.items() if found]
        report = ServerHealth(ok=not problems, problems=problems, instance=service.store.instance)
        return report.model_dump(), 200 if report.ok else 503

    return blueprint


def _with_cause(problem: str, cause: str | None) -> str:
    return f"{problem}. {cause}" if cause else problem
