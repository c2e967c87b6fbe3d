"""The texts that the app has been given. They move on whenever the app is next called."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from smsgame.gsm import segments
from smsgame.sandbox.carrier.android.device import Device, PhoneFaults
from smsgame.sandbox.carrier.phones import Phones


@dataclass
class Message:
    id: str
    phone: str
    body: str
    ttl: int
    taken_at: float
    states: dict[str, float] = field(default_factory=dict)  # in order, so the last is its state

    @property
    def state(self) -> str:
        return next(reversed(self.states))

    def report(self) -> dict[str, Any]:
        error = {"error": f"Could not text {self.phone}"} if self.state == "Failed" else {}
        return {
            "id": self.id,
            "deviceId": "sandbox",
            "state": self.state,
            "recipients": [{"phoneNumber": self.phone, "state": self.state, **error}],
            "states": {
                state: datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")
                for state, at in list(self.states.items())
            },
        }


class Outbox:
    def __init__(
        self, device: Device, faults: PhoneFaults, phones: Phones, clock: Callable[[], float]
    ) -> None:
        self.messages: dict[str, Message] = {}
        self._device, self._faults, self._phones, self._clock = device, faults, phones, clock
        self._lock = threading.Lock()
        self._queue: list[Message] = []
        self._recent: list[tuple[float, int]] = []  # when, and how many segments

    def take(self, text_id: str, phone: str, body: str, ttl: int) -> Message | None:
        """None if the id has been used."""
        with self._lock:
            if text_id in self.messages:
                return None
            now = self._clock()
            message = Message(text_id, phone, body, ttl, now, {"Pending": now})
            self.messages[text_id] = message
            self._queue.append(message)
            return message

    def end(self, text_id: str, state: str = "Failed") -> None:
        """Fail or cancel a text, whatever has become of it so far."""
        with self._lock:
            self.messages[text_id].states[state] = self._clock()

    def allow(self) -> None:
        """Answer Android's question."""
        with self._lock:
            self._device.asking, self._recent = False, []

    def work(self) -> None:
        with self._lock:
            for message in self._queue[:: 1 if self._device.order == "FIFO" else -1]:
                if message.state in ("Pending", "Processed"):
                    message.states |= dict.fromkeys(self._next_states(message), self._clock())
            self._queue = [it for it in self._queue if it.state in ("Pending", "Processed")]

    def _next_states(self, message: Message) -> list[str]:
        faults, phone = self._faults, message.phone
        if message.state == "Pending" and self._clock() > message.taken_at + message.ttl:
            return ["Failed"]
        if faults.stuck_at:
            return [faults.stuck_at]
        if faults.no_signal or phone in faults.bad_numbers:
            return ["Failed"]
        if phone in faults.stuck_for_good or not self._android_allows(message):
            return ["Processed"]
        if phone in faults.undelivered:
            return ["Processed", "Sent", "Failed"]
        self._phones.receive(phone, message.body, message.id, message.id, message.ttl)
        return ["Processed", "Sent", *(["Delivered"] if faults.delivery_reports else [])]

    def _android_allows(self, message: Message) -> bool:
        if self._device.limit and not self._device.asking:
            (most, seconds), now = self._device.limit, self._clock()
            self._recent = [(at, count) for at, count in self._recent if at > now - seconds]
            self._recent.append((now, segments(message.body)))
            self._device.asking = sum(count for _, count in self._recent) > most
        return not self._device.asking
