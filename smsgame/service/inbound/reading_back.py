"""Asking the carrier for texts that never reached us: at once after a gap; and just before a
deadline and every minute, as a broken tunnel leaves no gap that we can see."""

from collections.abc import Callable, Iterable
from functools import partial

from smsgame.carriers import Carrier, Incoming
from smsgame.logs import describe, log
from smsgame.service.inbound.receiving import receive
from smsgame.service.running import BrokenGameError
from smsgame.service.runtime import Runtime
from smsgame.store import StoreError, Transaction, reports
from smsgame.table.pace import DAY, MINUTE

EVERY_SECONDS = MINUTE
FURTHEST_SECONDS = 2 * DAY  # within the time that a text's id is kept, so none acts twice
_RETRY_SECONDS = 5
_QUIET_SECONDS = 2
_AHEAD_SECONDS = 2


def read_back(runtime: Runtime, carrier: Carrier) -> None:
    """Never from the sweep, where a slow answer would be taken for an outage."""
    now = runtime.clock()
    early = _is_just_before_a_deadline(runtime, now)

    def take_the_turn(transaction: Transaction) -> float | None:
        """Only one server asks at a time. Returns where to read from."""
        status = transaction.status.lock()
        if not status.read_to or (now < status.read_due_at and not early):
            return None
        status.read_due_at = now + _RETRY_SECONDS
        transaction.status.save(status)
        return max(status.read_to, now - FURTHEST_SECONDS)

    def note_done(transaction: Transaction) -> None:
        status = transaction.status.lock()
        status.read_to = now
        if status.gap_ended_at <= now:  # else a newer gap has asked for another
            status.read_due_at = now + EVERY_SECONDS
        transaction.status.save(status)

    if now < runtime.conditions.read_due_at and not early:
        return
    since = runtime.store.transact(take_the_turn)
    if since is None or (texts := carrier.missed(since)) is None:
        return
    with runtime.store.session() as session:
        seen = reports.known_texts(session, [text.id for text in texts])
    if missed := [text for text in texts if text.id not in seen]:
        log.warning("event=read_back texts=%d", len(missed))
    if take_in_order(missed, partial(receive, runtime)):
        runtime.store.transact(note_done)
    runtime.on_texts_queued()


def _is_just_before_a_deadline(runtime: Runtime, now: float) -> bool:
    if 0 <= runtime.wall() - runtime.conditions.heard_at < _QUIET_SECONDS:
        return False  # a text has just reached us, which shows that they can
    with runtime.store.session() as session:
        return (reports.next_due(session, now + _AHEAD_SECONDS) or 0) > now


def take_in_order(texts: Iterable[Incoming], take: Callable[[Incoming], None]) -> bool:
    """False if some must be tried again. One that fails holds up only its own phone's."""
    held_up: set[str] = set()
    for text in texts:
        try:
            if text.phone not in held_up:
                take(text)
        except (BrokenGameError, StoreError) as error:
            log.error("event=text_held_up error=%r", describe(error))
            held_up.add(text.phone)
    return not held_up
