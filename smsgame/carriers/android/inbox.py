"""Reading the phone's inbox, which has no cursor, and where a text can turn up with an old stamp.

So the whole window is kept in mind, and each poll reads only as far down as it takes to account for
the phone's count of it. That is one short page, unless a text has come in late.
"""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress

from smsgame.carriers import Incoming
from smsgame.carriers.android.failures import GatewayError
from smsgame.carriers.android.gateway import Gateway, Row
from smsgame.carriers.android.senders import phone_of

GLANCE, PAGE_SIZE = 10, 500  # the second is the app's largest
AHEAD_SECONDS = 15 * 3600  # a stamp can be out by a time zone
REREAD_SECONDS = 60  # a deletion could hide a late text from the count
RESCAN_SECONDS = 30
_RESCAN_OVERLAP_SECONDS = 3600
_ROUNDING_SECONDS = 2  # the phone tells its time in whole seconds, and takes a while to


class Inbox:
    def __init__(self, gateway: Gateway, region: str, clock: Callable[[], float]) -> None:
        self._gateway, self._region, self._clock = gateway, region, clock
        self._lock = threading.Lock()
        self._known: dict[Row, Incoming | None] = {}  # None if it is not from a phone
        self._start = self._reread_at = self._rescanned_at = float("-inf")
        self.seconds_behind = 0.0

    def since(self, since: float) -> list[Incoming]:
        with self._lock:
            now = self._clock()
            if since >= self._start and 0 <= now - self._reread_at < REREAD_SECONDS:
                self._known = self._read(self._start, now, self._known)
            else:
                self._known = self._read(since, now, {})
                self._start, self._reread_at = since, now
            if not 0 <= now - self._rescanned_at < RESCAN_SECONDS:
                self._rescan(since, now)
            texts = [text for text in self._known.values() if text]
        return sorted(texts, key=lambda text: text.sent_at or 0)

    def _read(
        self, start: float, now: float, known: dict[Row, Incoming | None]
    ) -> dict[Row, Incoming | None]:
        new: dict[Row, None] = {}  # a text that arrives meanwhile makes a row come twice
        offset, limit = 0, GLANCE if known else PAGE_SIZE
        while True:
            asked_at = self._clock()
            page = self._gateway.inbox(start, now + AHEAD_SECONDS, limit, offset)
            behind = asked_at - (page.phone_time or asked_at)
            self.seconds_behind = behind if behind > _ROUNDING_SECONDS else 0
            new |= {row: None for row in page.rows if row not in known}
            if len(page.rows) < limit or len(known) + len(new) == page.total:
                return known | {row: self._incoming(row) for row in reversed(new)}
            offset, limit = offset + limit, PAGE_SIZE

    def _rescan(self, since: float, now: float) -> None:
        """The app can stop noticing texts while all else works. This has it fetch them."""
        start = max(since, min(self._rescanned_at, now) - _RESCAN_OVERLAP_SECONDS)
        with suppress(GatewayError):
            self._gateway.refresh_inbox(start, now + AHEAD_SECONDS)
        self._rescanned_at = now

    def _incoming(self, row: Row) -> Incoming | None:
        if (phone := phone_of(row.sender or "", self._region)) is None:
            return None
        stamp = row.created_at.timestamp()
        # The app's id has only 32 bits. Ours is stored, so it must not spell out the number.
        text_id = hashlib.sha256(f"{phone} {stamp} {row.id}".encode()).hexdigest()[:32]
        return Incoming(text_id, phone, row.content_preview or "", sent_at=stamp)
