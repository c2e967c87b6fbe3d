"""The heartbeat, and the sweep of tables that are due."""

from contextlib import suppress

from smsgame.service.house import Clock, House, log
from smsgame.service.step import BrokenGameError, Step, run_step
from smsgame.store import Transaction
from smsgame.table import timers

OUTAGE_SECONDS = 10  # a longer gap in the heartbeat, or in Twilio, restarts open deadlines
CARRIER_DOWN_SECONDS = 30  # how long one report of Twilio being down is believed
_BATCH = 200


def sweep(house: House, wall: Clock) -> None:
    """Tick each due table in its own transaction, so that a broken one cannot stall the rest."""
    while table_ids := house.transact(lambda transaction: _beat(house, transaction, wall())):
        ticked = sum(_tick(house, table_id) for table_id in table_ids)
        if len(table_ids) < _BATCH or not ticked:
            return


def report_carrier(house: House, wall: float, *, up: bool) -> None:
    def work(transaction: Transaction) -> None:
        status = transaction.status.lock()
        if up != (status.carrier_down_until <= wall):
            log.warning("event=twilio_%s", "up" if up else "down")
        status.carrier_down_until = 0 if up else wall + CARRIER_DOWN_SECONDS
        transaction.status.save(status)

    house.transact(work)


def _beat(house: House, transaction: Transaction, wall: float) -> list[str]:
    """Note that we are alive, and return the tables that are due: none while Twilio is down."""
    status, now = transaction.status.lock(), house.clock()
    status.beat_at = wall
    healthy = status.carrier_down_until <= wall
    if healthy:
        if status.healthy_at and wall - status.healthy_at > OUTAGE_SECONDS:
            log.warning("event=outage_over seconds=%d", wall - status.healthy_at)
            status.resumed_at = now
        status.healthy_at = wall
    transaction.status.save(status)
    house.resumed_at, house.budget = status.resumed_at, house.budget_now(transaction, now)
    return transaction.tables.due(now, _BATCH) if healthy else []


def _tick(house: House, table_id: str) -> bool:
    def work(step: Step) -> bool:
        if table := step.lock_table(table_id, if_due=True):
            timers.tick(table, step.moment(table))
            step.finish(table)
        return table is not None

    with suppress(BrokenGameError):
        return run_step(house, work)
    return True
