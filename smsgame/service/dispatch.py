"""Which queued texts may go now, and what follows from each one's fate."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from smsgame.budget import Budget
from smsgame.carrier.failures import Remedy, advice
from smsgame.service import consent
from smsgame.service.house import House, log
from smsgame.service.step import BrokenGameError, Step, run_step
from smsgame.store import Transaction
from smsgame.store.outbox import Claimed, NewText, Text
from smsgame.store.players import decode_profile
from smsgame.table import delivery
from smsgame.table.briefing import Cue
from smsgame.table.pace import MINUTE

LEASE_SECONDS = 20  # longer than any call to Twilio may take
MAX_BACKOFF_SECONDS = 20
BURST_SECONDS = 2  # how far ahead of the number's rate we may run
OVERTAKEN_SECONDS = MINUTE  # after this, a queue of texts to one phone becomes one fresh text
RESEND_SECONDS = {Remedy.RETRY: 30, Remedy.RETRY_ONCE: 5 * MINUTE}
RESENDS = {Remedy.RETRY: 3, Remedy.RETRY_ONCE: 1}


class Failure(Struct, frozen=True):
    code: int
    remedy: Remedy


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
        if failure and failure.remedy not in (Remedy.RETRY, Remedy.SETUP):
            bounce(house, text.id, failure)
    claimed = house.transact(work)
    for text in stale:
        _write_afresh(house, text)
    return claimed


def bounce(house: House, text_id: int, failure: Failure) -> None:
    """A text will not arrive, as Twilio told us on the call or by callback."""

    def work(step: Step) -> None:
        text = step.tx.outbox.get(text_id)
        player, table = step.lock_player_and_table(text.player_id) if text else (None, None)
        if not (text and player and step.tx.outbox.bounce(text_id, failure.code, step.now)):
            return
        log.warning("event=undelivered code=%d advice=%r", failure.code, advice(failure.code))
        if text.created_at < player.profile.opted_in_at:
            return  # they have since asked for texts again
        if failure.remedy is Remedy.OPTED_OUT:
            consent.opt_out(step, player, table)
        elif failure.remedy is Remedy.UNREACHABLE:
            player.unreachable = True
            step.tx.outbox.clear(player.id)
            consent.hand_to_deputy(step, player, table)
        elif failure.remedy in RESENDS:
            player.profile.bounces += 1
            if player.profile.bounces <= RESENDS[failure.remedy]:
                # A table's text comes back expired, so it is written afresh if it still matters.
                again = NewText(*(getattr(text, name) for name in NewText.__struct_fields__))
                step.queue(
                    replace(again, expires_at=0) if text.table_id else again,
                    RESEND_SECONDS[failure.remedy],
                )
            elif failure.remedy is Remedy.RETRY_ONCE and player.profile.bounces == 2:
                consent.hand_to_deputy(step, player, table, Cue.NEWS)

    with suppress(BrokenGameError):
        run_step(house, work)


def _record(transaction: Transaction, results: list[Result], now: float) -> int:
    """Returns the segments that Twilio refused, and so will not bill."""
    for text, failure in results:
        if failure is None:
            transaction.outbox.done(text.id, now)
        elif failure.remedy in (Remedy.RETRY, Remedy.SETUP):
            wait = min(2.0 ** min(text.attempts, 10) / 2, MAX_BACKOFF_SECONDS)
            transaction.outbox.retry(text.id, now + wait, failure.code)
            log.warning("event=send_failed code=%d advice=%r", failure.code, advice(failure.code))
    return sum(text.segments for text, failure in results if failure)


def _sift(
    transaction: Transaction, ready: list[Claimed], stale: list[Claimed], now: float
) -> list[Claimed]:
    """The texts that are still true, and would wake no one."""
    fit = []
    for text in ready:
        hours = decode_profile(text.profile).hours if text.keeps_quiet_hours else None
        overtaken = text.overtaken and now > text.created_at + OVERTAKEN_SECONDS
        if hours and hours.asleep(now):
            transaction.outbox.put_off(text.id, hours.wakes_at(now))
        elif text.table_id and (overtaken or now > text.expires_at):
            transaction.outbox.put_off(text.id, now + LEASE_SECONDS)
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
        transaction.outbox.put_off(text.id, now + LEASE_SECONDS)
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
        if (
            table
            and news_from is not None
            and (number := table.seat_of(text.player_id)) is not None
        ):
            delivery.unsay(table, number, news_from, step.now)
            step.finish(table)

    with suppress(BrokenGameError):
        run_step(house, work)
