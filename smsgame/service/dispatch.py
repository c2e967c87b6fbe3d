"""Which queued texts may go now, and the record of each call that was made."""

from contextlib import suppress

from msgspec import Struct

from smsgame.budget import Budget
from smsgame.carrier.failures import TIMED_OUT, Remedy, advice
from smsgame.service.bounces import Failure, bounce
from smsgame.service.house import House, log
from smsgame.service.running import BrokenGameError, run_step
from smsgame.service.step import Step
from smsgame.store import StoreError, Transaction
from smsgame.store.outbox import Claimed, Text
from smsgame.store.players import decode_profile
from smsgame.table import delivery
from smsgame.table.pace import MINUTE

LEASE_SECONDS = 20  # longer than any call to Twilio may take
BACKOFF_SECONDS = (0.5, 1, 2, 4, 8, 16, 20)  # the last repeats
TIMED_OUT_BACKOFF_SECONDS = (2, 10, 30, 2 * MINUTE)  # slower, as each try may be billed
BURST_SECONDS = 2  # how far ahead of the number's rate we may run
OVERTAKEN_SECONDS = MINUTE  # after this, a queue of texts to one phone becomes one fresh text
_RETRIED = (Remedy.RETRY, Remedy.SETUP)

Result = tuple[Text, Failure | None]


class Round(Struct):
    texts: list[Claimed]
    again_in: float | None = None  # seconds until the rate allows more


def exchange(house: House, results: list[Result], most: int, segments_per_second: float) -> Round:
    """Record what became of the last texts and claim the next, in one commit."""
    stale: list[Claimed] = []

    def work(transaction: Transaction) -> Round:
        stale.clear()
        now = house.clock()
        refund = _record(transaction, results, now)
        ready = transaction.outbox.ready(now, most) if most else []
        claimed = _claim(
            house, transaction, _sift(transaction, ready, stale, now), segments_per_second, now
        )
        if spent := sum(text.segments for text in claimed.texts) - refund:
            transaction.status.spend(spent, now)
        if len(ready) > len(claimed.texts) and claimed.again_in is None:
            claimed.again_in = 0
        return claimed

    for text, failure in results:
        if failure and failure.remedy not in _RETRIED:
            bounce(house, text.id, failure)
    claimed = house.transact(work)
    for text in stale:
        _write_afresh(house, text)
    return claimed


def _record(transaction: Transaction, results: list[Result], now: float) -> int:
    """Returns the segments that Twilio refused, and so will not bill."""
    for text, failure in results:
        if failure is None:
            transaction.outbox.done(text.id, now)
        elif failure.remedy in _RETRIED:
            waits = TIMED_OUT_BACKOFF_SECONDS if failure.code == TIMED_OUT else BACKOFF_SECONDS
            wait = waits[min(text.attempts, len(waits) - 1)]
            transaction.outbox.retry(text.id, now + wait, failure.code)
            log.warning("event=send_failed code=%d advice=%r", failure.code, advice(failure.code))
    return sum(text.segments for text, failure in results if failure and failure.code != TIMED_OUT)


def _sift(
    transaction: Transaction, ready: list[Claimed], stale: list[Claimed], now: float
) -> list[Claimed]:
    """The texts that are still true, and would wake no one."""
    fit = []
    for text in ready:
        hours = decode_profile(text.profile).hours if text.keeps_quiet_hours else None
        overtaken = text.overtaken and now > text.created_at + OVERTAKEN_SECONDS
        if hours and hours.asleep(now):
            transaction.outbox.park(text.id, hours.wakes_at(now))
        elif text.table_id and (overtaken or now > text.expires_at):
            transaction.outbox.lease(text.id, now + LEASE_SECONDS)
            stale.append(text)
        elif now > text.expires_at:
            transaction.outbox.delete(text.id)
        else:
            fit.append(text)
    return fit


def _claim(
    house: House, transaction: Transaction, texts: list[Claimed], rate: float, now: float
) -> Round:
    claimed = Round([])
    if not texts:
        return claimed
    status = transaction.status.lock()  # so that all servers share one rate and one budget
    spent, daily = transaction.status.spent_today(now), house.settings.smsgame_daily_segments
    status.send_clock = max(status.send_clock, now)
    for text in texts:
        if Budget.of(spent, daily) is Budget.NOTHING_SENT:
            claimed.again_in = MINUTE
            break
        if status.send_clock > now + BURST_SECONDS:
            claimed.again_in = status.send_clock - now - BURST_SECONDS
            break
        status.send_clock += text.segments / rate
        spent += text.segments
        transaction.outbox.lease(text.id, now + LEASE_SECONDS)
        claimed.texts.append(text)
    if claimed.texts:
        transaction.status.save(status)
    return claimed


def _write_afresh(house: House, text: Text) -> None:
    """Replace all that a table has queued for a phone with one text that is true now."""

    def work(step: Step) -> None:
        assert text.table_id is not None
        table = step.lock_table(text.table_id)
        news_from = step.tx.outbox.withdraw(text.player_id, text.table_id)
        number = table.seat_of(text.player_id) if table else None
        if table and number is not None and news_from is not None:
            delivery.unsay(table, number, news_from, step.now)
            step.finish(table)

    # The claim has been committed, so nothing may be raised. The lease brings the text back.
    with suppress(BrokenGameError, StoreError):
        run_step(house, work)
