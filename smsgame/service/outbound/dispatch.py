"""Which queued texts may go now, and the record of each call that was made."""

from contextlib import suppress

from msgspec import Struct

from smsgame.budget import Level
from smsgame.carriers import Fate, Outcome
from smsgame.gsm import MAX_SEGMENTS
from smsgame.logs import log
from smsgame.service import heartbeat
from smsgame.service.outbound.bounces import Bounce, bounce
from smsgame.service.outbound.refreshing import refresh
from smsgame.service.running import BrokenGameError, run
from smsgame.service.runtime import Runtime
from smsgame.store import StoreError, Transaction
from smsgame.store.outbox import TRIES, Claimed, Text
from smsgame.store.players import decode_profile
from smsgame.store.status import Status
from smsgame.table.pace import MINUTE

LEASE_SECONDS = 20  # longer than any call to the carrier may take
BACKOFF_SECONDS = (0.5, 1, 2, 4, 8, 16, 20)  # the last repeats
BILLED_BACKOFF_SECONDS = (2, 10, 30, 2 * MINUTE)
BURST_SECONDS = 2  # how far ahead of the number's rate we may run
OVERTAKEN_SECONDS = MINUTE  # after this, a queue of news for one phone becomes one fresh text
READ_BACK_SECONDS = 15  # after an outage, the longest wait to learn of missed opt-outs
TEST_SECONDS = (15, 20 * MINUTE)  # in a stall, the least and most between two resent texts
_RETRIED = (Outcome.TRY_LATER, Outcome.NOTHING_GETS_THROUGH)

Result = tuple[Text, Fate]


class Round(Struct):
    texts: list[Claimed]
    again_in: float | None = None  # seconds until more may go


def exchange(runtime: Runtime, results: list[Result], most: int, rate: float) -> Round:
    """Record what became of the last texts and claim the next, in one commit."""
    polled = runtime.coverage.carrier.poll_seconds > 0  # so `following` settles every doubt
    results = [(text, fate) for text, fate in results if fate.outcome is not Outcome.PENDING]
    if polled and runtime.conditions.carrier_down:
        most = 0  # each try would use up some of a scarce rate
    retried = [result for result in results if _is_retried(*result, runtime)]
    for text, fate in results:
        if fate.outcome is not Outcome.SENT and (text, fate) not in retried:
            with suppress(StoreError):  # its lease brings it back, and the rest need not wait
                bounce(runtime, Bounce(text.id, fate))

    def work(transaction: Transaction) -> Round:
        # So that all servers share one rate and one budget. Before any text, as a deal takes it.
        status, now = transaction.status.lock(), runtime.clock()
        for text, fate in results:
            if fate.outcome is Outcome.SENT:
                transaction.outbox.done(text.id, now)
        for text, fate in retried:
            _retry(transaction, text, fate, now)
        ready = transaction.outbox.ready(now, most, in_doubt_too=not polled) if most else []
        claimed = _claim(runtime, transaction, status, _sift(transaction, ready, now), rate, now)
        refund = sum(text.segments for text, fate in results if not fate.billed)
        if spent := sum(text.segments for text in claimed.texts) - refund:
            transaction.status.spend(spent, now)
        if len(ready) > len(claimed.texts) and claimed.again_in is None:
            claimed.again_in = 0
        return claimed

    claimed = runtime.store.transact(work)
    fresh = [written for text in claimed.texts if (written := _fresh(runtime, text))]
    return Round(fresh, claimed.again_in if len(fresh) == len(claimed.texts) else 0)


def _is_retried(text: Text, fate: Fate, runtime: Runtime) -> bool:
    everyones_trouble = runtime.conditions.stalled_since or runtime.conditions.carrier_down
    return fate.outcome in _RETRIED and bool(text.attempts < TRIES or everyones_trouble)


def _retry(transaction: Transaction, text: Text, fate: Fate, now: float) -> None:
    waits = BILLED_BACKOFF_SECONDS if fate.billed else BACKOFF_SECONDS
    transaction.outbox.retry(text.id, fate, now, waits[min(text.attempts, len(waits) - 1)])
    log.warning("event=send_failed code=%d advice=%r", fate.code, fate.advice)


def _sift(transaction: Transaction, ready: list[Claimed], now: float) -> list[Claimed]:
    """The texts that still matter, and would wake no one."""
    fit = []
    for text in ready:
        hours = decode_profile(text.profile).hours if text.keeps_quiet_hours else None
        if hours and hours.asleep(now):
            transaction.outbox.put_off(text.id, hours.wakes_at(now), parked=True)
        elif text.table_id is None and now > text.expires_at:
            transaction.outbox.delete(text.id)
        else:
            fit.append(text)
    return fit


def _claim(
    runtime: Runtime,
    transaction: Transaction,
    status: Status,
    texts: list[Claimed],
    rate: float,
    now: float,
) -> Round:
    claimed = Round([])
    if not texts:
        return claimed
    if _may_have_missed_an_opt_out(status, now, runtime.wall()):
        return Round([], again_in=1)
    spent, daily = transaction.status.spent_today(now), runtime.settings.smsgame_daily_segments
    burst = max(BURST_SECONDS, runtime.coverage.carrier.burst_segments / rate)
    furthest = now + burst + MAX_SEGMENTS / rate  # whatever the clock has done meanwhile
    status.send_clock = min(max(status.send_clock, now), furthest)
    for text in texts:
        if Level.HARD_CAP.reached(spent + MAX_SEGMENTS - 1, daily):
            claimed.again_in = MINUTE
            break
        if status.send_clock > now + burst:
            claimed.again_in = status.send_clock - now - burst
            break
        if status.stalled_since and text.resent and not _take_the_test(status, now):
            transaction.outbox.put_off(text.id, status.retry_at)
            continue
        status.send_clock += text.rate_cost / rate
        spent += text.segments
        transaction.outbox.lease(text.id, now, now + LEASE_SECONDS)
        claimed.texts.append(text)
    if claimed.texts:
        transaction.status.save(status)
    return claimed


def _may_have_missed_an_opt_out(status: Status, now: float, wall: float) -> bool:
    away = wall - status.beat_at > heartbeat.OUTAGE_SECONDS  # so the outage is yet to be noticed
    unread = status.read_to < status.resumed_at == status.gap_ended_at
    return (away and bool(status.beat_at)) or (
        unread and 0 <= now - status.resumed_at < READ_BACK_SECONDS
    )


def _take_the_test(status: Status, now: float) -> bool:
    """A bounce may be billed, so in a stall one text tests the way for all, ever more rarely."""
    if now < status.retry_at:
        return False
    least, most = TEST_SECONDS
    status.retry_at = now + min(max((now - status.stalled_since) / 4, least), most)
    return True


def _fresh(runtime: Runtime, text: Claimed) -> Claimed | None:
    """The text as it is true now, or None if there is nothing to send."""
    now = runtime.clock()
    overtaken = text.overtaken and not text.reply and now > text.created_at + OVERTAKEN_SECONDS
    if text.body and not (text.table_id and (overtaken or now > text.stale_at)):
        return text
    # The claim has been committed, so nothing may be raised. The lease brings the text back.
    with suppress(BrokenGameError, StoreError):
        return run(runtime, refresh, text)
    return None
