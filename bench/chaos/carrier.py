"""All that the run asks of a carrier, and the sandbox's Twilio doing it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from smsgame.sandbox.carrier.twilio import SandboxCarrier

NEVER_SEEN = 39999  # an error code


class Blackout(Enum):
    """A way to fail every text."""

    HANGS_UP = auto()
    HANGS = auto()
    REFUSES = auto()  # on the call
    BOUNCES = auto()  # by callback


@dataclass(frozen=True)
class Arrival:
    phone: str
    reference: str  # the server's name for it, which stays when it is sent or written again
    body: str


class StandIn(Protocol):
    """Unreliable at the best of times."""

    def environment(self) -> dict[str, str]: ...

    def connect(self, server_urls: list[str], on_arrival: Callable[[Arrival], None]) -> None: ...

    def text(self, phone: str, body: str, key: str) -> bool:
        """Whether a server acknowledged it. A `key` used before repeats that webhook."""

    def lose(self, phone: str, body: str, key: str) -> None:
        """Keep a text for reading back, and tell no server."""

    def black_out(self, how: Blackout | None) -> None: ...

    def close(self) -> None: ...


class Twilio:
    def __init__(self, seed: int) -> None:
        self._sandbox = SandboxCarrier("https://game.example.com", seed=seed)

    def environment(self) -> dict[str, str]:
        return self._sandbox.environment()

    def connect(self, server_urls: list[str], on_arrival: Callable[[Arrival], None]) -> None:
        sandbox, faults = self._sandbox, self._sandbox.faults
        sandbox.webhooks.targets = server_urls
        sandbox.phones.on_arrival = lambda t: on_arrival(Arrival(t.phone, t.reference, t.body))
        faults.latency, faults.fail_one_in = 0.02, 10
        faults.stall_one_in, faults.stall_seconds = 200, 0.1
        faults.lose_callback_one_in, faults.repeat_callback_one_in = 2, 10
        faults.reorder_callbacks_one_in, faults.early_callbacks_one_in = 4, 20

    def text(self, phone: str, body: str, key: str) -> bool:
        return self._sandbox.text(phone, body, sid=f"SM{key}").acknowledged

    def lose(self, phone: str, body: str, key: str) -> None:
        self._sandbox.phones.send(phone, body, f"SM{key}", None)

    def black_out(self, how: Blackout | None) -> None:
        faults = self._sandbox.faults
        if how is Blackout.BOUNCES:  # a bounce that is never reported is beyond any server
            faults.lose_callback_one_in = 0
        faults.down, faults.hang = how is Blackout.HANGS_UP, how is Blackout.HANGS
        faults.refuse_all = NEVER_SEEN if how is Blackout.REFUSES else None
        faults.bounce_all = NEVER_SEEN if how is Blackout.BOUNCES else None

    def close(self) -> None:
        self._sandbox.close()
