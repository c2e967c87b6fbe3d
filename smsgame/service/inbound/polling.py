"""Taking texts from a carrier that never calls us.

Its stamps are whole seconds by another clock, and a text can turn up long after its stamp. So every
poll covers all the time for which ids are kept, and a stamp is never used as a cursor.
"""

import threading
from math import inf

from msgspec.structs import replace

from smsgame.carriers import Incoming, PolledCarrier
from smsgame.service.inbound.reading_back import EVERY_SECONDS, FURTHEST_SECONDS, take_in_order
from smsgame.service.inbound.receiving import receive
from smsgame.service.inbound.screening import is_for_the_game
from smsgame.service.runtime import Runtime
from smsgame.store import Transaction, reports

STAMP_SECONDS = 2  # how much later than its stamp a text may have been sent
ON_TIME_SECONDS = 10  # no later than a webhook may be


class Poller:
    def __init__(self, runtime: Runtime, carrier: PolledCarrier) -> None:
        self._runtime, self._carrier = runtime, carrier
        self._lock = threading.Lock()
        self._read_from = self._read_to = 0.0
        # Only to spare the database, and by id. The second are not ours, so it has no word of them.
        self._handled: set[str] = set()
        self._passed_over: dict[str, str] = {}  # to the phone

    def poll(self) -> None:
        with self._lock:
            now = self._runtime.clock()
            if not 0 < self._read_from <= now and not self._begin(now):
                return
            since = max(self._read_from, now - FURTHEST_SECONDS)
            if (texts := self._carrier.missed(since)) is None:
                return
            texts = [text for text in texts if (text.sent_at or 0) >= since]
            if self._take_in(texts, seen_at=self._runtime.clock()):
                self._note_read_to(now)

    def _begin(self, now: float) -> bool:
        """Find where our texts start, which the first poll ever decides. False if it cannot."""
        runtime = self._runtime
        with runtime.store.read() as transaction:
            self._read_from = transaction.status.get().read_from
        if 0 < self._read_from <= now:
            return True
        if self._carrier.missed(now) is None:  # which compares the clocks
            return False
        start = now - self._carrier.seconds_behind() - 2 * STAMP_SECONDS
        if (already_there := self._carrier.missed(start)) is None:
            return False

        def draw_the_line(transaction: Transaction) -> float:
            status = transaction.status.lock()
            if not 0 < status.read_from <= now:  # none yet, or the clock has since gone back
                old_until, status.read_from = status.read_from or inf, start
                transaction.status.save(status)
                for text in already_there:  # their stamps alone would not rule them out
                    if start <= (text.sent_at or 0) < old_until:
                        transaction.inbox.record(text.id, now)
            return status.read_from

        self._read_from = runtime.store.transact(draw_the_line)
        return True

    def _take_in(self, texts: list[Incoming], seen_at: float) -> bool:
        """False if some must wait for the next poll."""
        ids = {text.id for text in texts}
        self._handled &= ids
        self._passed_over = {it: phone for it, phone in self._passed_over.items() if it in ids}
        if new := ids - self._handled:
            with self._runtime.store.session() as session:
                self._handled |= reports.known_texts(session, list(new))

        def take(text: Incoming) -> None:
            self._handle(self._dated(text, seen_at))
            self._handled.add(text.id)

        return take_in_order((text for text in texts if text.id not in self._handled), take)

    def _dated(self, text: Incoming, seen_at: float) -> Incoming:
        """With the latest moment at which it can have been sent, by our clock."""
        latest = (text.sent_at or seen_at) + self._carrier.seconds_behind() + STAMP_SECONDS
        on_time = seen_at - latest <= ON_TIME_SECONDS
        return replace(text, sent_at=min(latest, seen_at), on_time=on_time)

    def _handle(self, text: Incoming) -> None:
        runtime = self._runtime
        if not is_for_the_game(text, runtime):
            self._passed_over[text.id] = text.phone
            return
        # Or after a restart, what they sent before they joined would be read as a player's.
        for earlier in [it for it, phone in self._passed_over.items() if phone == text.phone]:
            with runtime.store.write() as transaction:
                transaction.inbox.record(earlier, runtime.clock())
            del self._passed_over[earlier]
        receive(runtime, text)

    def _note_read_to(self, now: float) -> None:
        """After an outage, sending waits for this. Otherwise it is seldom worth a write."""
        runtime = self._runtime
        awaited = self._read_to < runtime.conditions.resumed_at
        if 0 <= now - self._read_to < EVERY_SECONDS and not awaited:
            return
        with runtime.store.write() as transaction:
            status = transaction.status.lock()
            status.read_to = now
            transaction.status.save(status)
        self._read_to = now
        runtime.on_texts_queued()
