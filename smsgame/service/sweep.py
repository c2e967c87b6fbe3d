"""The sweep of tables that are due."""

from contextlib import suppress

from smsgame.service import outages
from smsgame.service.house import Clock, House
from smsgame.service.running import BrokenGameError, run_step
from smsgame.service.step import Step
from smsgame.store import Transaction
from smsgame.table import timers

_BATCH = 200


def sweep(house: House, wall: Clock) -> None:
    """Tick each due table in its own transaction, so that a broken one cannot stall the rest."""
    while table_ids := house.transact(lambda transaction: _due(house, transaction, wall())):
        ticked = sum(_tick(house, table_id) for table_id in table_ids)
        if len(table_ids) < _BATCH or not ticked:
            return


def _due(house: House, transaction: Transaction, wall: float) -> list[str]:
    """No table is due while Twilio is down."""
    healthy = outages.beat(house, transaction, wall)
    return transaction.tables.due(house.clock(), _BATCH) if healthy else []


def _tick(house: House, table_id: str) -> bool:
    def work(step: Step) -> bool:
        if table := step.lock_table(table_id, if_due=True):
            timers.tick(table, step.moment(table))
            step.finish(table)
        return table is not None

    with suppress(BrokenGameError):
        return run_step(house, work)
    return True
