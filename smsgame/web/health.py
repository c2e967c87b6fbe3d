"""`/healthz`: is the sweep running, and is the outbox moving?"""

from flask import Blueprint

from smsgame.service import Service

STALE_SWEEP_SECONDS = 15
STALE_OUTBOX_SECONDS = 300


def routes(service: Service) -> Blueprint:
    blueprint = Blueprint("health", __name__)

    @blueprint.get("/healthz")
    def healthz() -> tuple[dict[str, object], int]:
        with service.store.read() as transaction:
            status = transaction.status.get()
            _, ready_since = transaction.outbox.backlog()
        now = service.house.clock()
        checks = {
            "the sweep is stale": service.wall() - status.beat_at > STALE_SWEEP_SECONDS,
            "the outbox is stale": now - (ready_since or now) > STALE_OUTBOX_SECONDS,
            "Twilio is not taking texts": not status.carrier_is_up(service.wall()),
        }
        problems = [problem for problem, found in checks.items() if found]
        report = {"ok": not problems, "problems": problems, "instance": service.store.instance}
        return report, 503 if problems else 200

    return blueprint
