"""Noticing that time has gone by without us, or has gone backwards."""

from smsgame.logs import log
from smsgame.service.runtime import Runtime
from smsgame.store import Transaction
from smsgame.store.status import Status
from smsgame.table.pace import MINUTE

GAP_SECONDS = 3  # a longer one restarts the deadlines that fall just after it
OUTAGE_SECONDS = 10  # and a longer one than this, all that were open
_STEP_BACK_SECONDS = 1
_SKEW_SECONDS = MINUTE  # between our clock and that of whoever beat last


def beat(runtime: Runtime, transaction: Transaction) -> bool:
    """Note that we are alive. False while the carrier cannot be reached."""
    if _clock_went_back(runtime, transaction):
        _start_afresh(runtime.clock(), transaction)
    status, now, wall = transaction.status.lock(), runtime.clock(), runtime.wall()
    mine = runtime.conditions
    status.read_to = status.read_to or now  # texts from before the first start are not ours
    if healthy := status.carrier_down_until <= wall:
        # Our own last beat counts too, so another server's slow clock is not taken for a gap.
        gap = wall - (max(status.healthy_at, mine.healthy_at) or wall)
        note_gap(status, gap, now)
        status.healthy_at = mine.healthy_at = wall
    status.beat_at = mine.beat_at = wall
    transaction.status.save(status)
    mine.take_in(status, transaction.status.spent_today(now))
    return healthy


def note_gap(status: Status, seconds: float, now: float) -> None:
    if seconds > GAP_SECONDS:
        status.gap_ended_at, status.read_due_at = now, 0
    if seconds > OUTAGE_SECONDS:
        log.warning("event=outage_over seconds=%d", seconds)
        status.resumed_at = now


def _clock_went_back(runtime: Runtime, transaction: Transaction) -> bool:
    if beat_at := runtime.conditions.beat_at:
        return runtime.wall() < beat_at - _STEP_BACK_SECONDS
    return runtime.wall() < transaction.status.get().beat_at - _SKEW_SECONDS


def _start_afresh(now: float, transaction: Transaction) -> None:
    """Whatever was stamped by the clock as it was would otherwise wait for it to catch up."""
    log.warning("event=clock_went_back")
    transaction.tables.look_again_at_all(now)  # first, as a table is locked before the status
    status = transaction.status.lock()
    status.send_clock = status.carrier_down_until = status.read_due_at = status.retry_at = 0
    status.resumed_at, status.gap_ended_at = min(status.resumed_at, now), now
    status.stalled_since, status.read_to = min(status.stalled_since, now), min(status.read_to, now)
    transaction.status.save(status)
    transaction.outbox.look_again_at_all(now)
