"""The texts that the phone has received, and those of them that the app knows about."""

import threading
import zlib
from bisect import bisect_left, bisect_right, insort
from datetime import UTC, datetime
from operator import itemgetter
from typing import Any

from smsgame.sandbox.carrier.android.device import Device

Row = dict[str, Any]
_STAMP = itemgetter(0)


class Inbox:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._lock = threading.Lock()
        self._rows: list[tuple[int, Row]] = []  # oldest first
        self._unnoticed: list[tuple[int, Row]] = []
        self._ids: set[str] = set()

    def add(self, sender: str, body: str, at: float, *, noticed: bool = True) -> None:
        stamp = int(at)
        hashed = f"{sender} {stamp if self._device.hashes_stamps else ''} 1 {body}"
        row = {
            "id": f"text:{zlib.crc32(hashed.encode()) - 2**31}",
            "type": "SMS",
            "sender": sender,
            "simNumber": 1,
            "contentPreview": body,
            "createdAt": datetime.fromtimestamp(stamp, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            "attachments": [],
        }
        with self._lock:
            if noticed:
                self._keep(stamp, row)
            else:
                self._unnoticed.append((stamp, row))

    def refresh(self, start: float, end: float) -> None:
        with self._lock:
            for stamp, row in self._unnoticed:
                if start <= stamp <= end:
                    self._keep(stamp, row)

    def delete_oldest(self) -> None:
        with self._lock:
            del self._rows[0]

    def page(self, start: float, end: float, limit: int, offset: int) -> tuple[list[Row], int]:
        """Newest first, and how many there are in all."""
        with self._lock:
            first = bisect_left(self._rows, start, key=_STAMP)
            last = bisect_right(self._rows, end, key=_STAMP)
            rows = self._rows[max(first, last - offset - limit) : max(first, last - offset)]
        return [row for _, row in reversed(rows)], max(last - first, 0)

    def _keep(self, stamp: int, row: Row) -> None:
        if row["id"] not in self._ids:  # which is how an old version loses a second "1"
            self._ids.add(row["id"])
            insort(self._rows, (stamp, row), key=_STAMP)
