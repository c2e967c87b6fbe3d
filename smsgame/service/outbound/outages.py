"""Judging whether texts are getting through, from the outbox, so that all servers agree.

The carrier is *down* when it does not answer, and then no table is ticked. Sending has *stalled*
when it answers but texts keep failing, whatever the code: no clock runs, and each table says so
once, which tests every phone that is waiting. Either ends only on evidence.
"""

from smsgame.carriers import Carrier
from smsgame.logs import log
from smsgame.service import heartbeat
from smsgame.service.runtime import Runtime
from smsgame.store import Transaction

WATCH_SECONDS = 5
SETTLED_SECONDS = 10  # a text that has not bounced in this long has got through
_JUST_ANSWERED_SECONDS = 2
_BELIEVED_SECONDS = 30  # one report of the carrier being down; two probes that time out take 20
_SAME_BATCH_SECONDS = 2


def watch(runtime: Runtime, carrier: Carrier | None) -> None:
    now = runtime.clock()
    with runtime.store.read() as transaction:
        evidence = transaction.outbox.evidence(now, now - SETTLED_SECONDS, _SAME_BATCH_SECONDS)
        stalled_since = transaction.status.get().stalled_since
    # One phone's trouble never counts, and nor do a few failures among many texts.
    widespread = evidence.phones_failing > 1 or evidence.said_to_stop_all
    stalled = widespread and evidence.phones_failing > 2 * evidence.undecided
    # Even if others still fail: only outside a stall are their failures held against them.
    if stalled_since and evidence.got_through_at >= stalled_since:
        runtime.store.transact(lambda transaction: _end_stall(transaction, now, runtime))
        runtime.on_texts_queued()
    elif stalled and not stalled_since:
        runtime.store.transact(lambda transaction: _begin_stall(transaction, now, runtime))
    if carrier:
        _probe(runtime, carrier, just_answered=evidence.accepted_at > now - _JUST_ANSWERED_SECONDS)


def _probe(runtime: Runtime, carrier: Carrier, *, just_answered: bool) -> None:
    """Tell all servers whether it answers, and promptly."""
    started = runtime.wall()
    up = just_answered or carrier.is_up() or carrier.is_up()
    wall = runtime.wall()

    def report(transaction: Transaction) -> None:
        status = transaction.status.lock()
        if up != (status.carrier_down_until <= wall):
            log.warning("event=carrier_%s", "up" if up else "down")
        status.carrier_down_until = 0 if up else wall + _BELIEVED_SECONDS
        heartbeat.note_gap(status, wall - started, runtime.clock())
        if not up:  # however soon it is back, a reply may have been lost
            status.gap_ended_at, status.read_due_at = runtime.clock(), 0
        transaction.status.save(status)

    if not up or runtime.conditions.carrier_down or wall - started > heartbeat.GAP_SECONDS:
        runtime.store.transact(report)
        runtime.conditions.carrier_down = not up


def _begin_stall(transaction: Transaction, now: float, runtime: Runtime) -> None:
    status = transaction.status.lock()
    if not status.stalled_since:
        log.error("event=nothing_gets_through advice='run smsgame doctor'")
        status.stalled_since = runtime.conditions.stalled_since = now
        transaction.status.save(status)


def _end_stall(transaction: Transaction, now: float, runtime: Runtime) -> None:
    status = transaction.status.lock()
    if status.stalled_since:
        log.warning("event=texts_get_through seconds=%d", now - status.stalled_since)
        status.stalled_since = status.retry_at = runtime.conditions.stalled_since = 0
        status.resumed_at = runtime.conditions.resumed_at = now
        transaction.status.save(status)
        transaction.outbox.retry_all(now)
