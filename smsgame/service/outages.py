"""Noticing that the service as a whole was away, be it us or Twilio, so that clocks start again."""

from collections.abc import Callable

from smsgame.carrier.failures import COUNTRY_OFF
from smsgame.service.house import House, log
from smsgame.store import Transaction

OUTAGE_SECONDS = 10  # a longer gap in the heartbeat, or in Twilio, restarts open deadlines
WATCH_SECONDS = 5
_BELIEVED_SECONDS = 30  # one report of Twilio being down; two probes that time out take 20


def beat(house: House, transaction: Transaction, wall: float) -> bool:
    """Note that we are alive. False while Twilio is down."""
    status, now = transaction.status.lock(), house.clock()
    status.beat_at = wall
    healthy = status.carrier_is_up(wall)
    if healthy:
        if status.healthy_at and wall - status.healthy_at > OUTAGE_SECONDS:
            log.warning("event=outage_over seconds=%d", wall - status.healthy_at)
            status.resumed_at = now
        status.healthy_at = wall
    transaction.status.save(status)
    house.resumed_at, house.budget = status.resumed_at, house.budget_now(transaction, now)
    return healthy


def carrier_is_up(house: House, probe: Callable[[], bool]) -> bool:
    """Judged from the outbox, so that all servers agree. One phone's trouble never counts."""
    with house.store.read() as transaction:
        if transaction.outbox.accepted_since(house.clock() - WATCH_SECONDS):
            return True
        if transaction.outbox.phones_failing(except_code=COUNTRY_OFF) > 1:
            return False
    return probe() or probe()


def report_carrier(house: House, wall: float, *, up: bool) -> None:
    def work(transaction: Transaction) -> None:
        status = transaction.status.lock()
        was_up = status.carrier_is_up(wall)
        if up != was_up:
            log.warning("event=twilio_%s", "up" if up else "down")
        if not (up and was_up):
            status.carrier_down_until = 0 if up else wall + _BELIEVED_SECONDS
            transaction.status.save(status)

    house.transact(work)
