"""The made-up phone's condition, and what can go wrong with it. Change any field at any time."""

import secrets
from dataclasses import dataclass, field

from smsgame.sandbox.carrier.faults import CallFaults


@dataclass(slots=True)
class Device:
    user: str = "sms"
    password: str = field(default_factory=lambda: secrets.token_hex(6))
    version: str = "1.68.0"
    order: str = "LIFO"
    battery: int = 80
    charging: bool = True
    failing_checks: tuple[str, ...] = ()
    clock_ahead: float = 0  # of the network's, which stamps the texts
    # Past this many segments in so many seconds, Android asks on its screen and sends no more.
    limit: tuple[int, float] | None = (30, 60)
    asking: bool = False

    @property
    def hashes_stamps(self) -> bool:
        return tuple(map(int, self.version.split("."))) >= (1, 66, 2)


@dataclass(slots=True)
class PhoneFaults(CallFaults):
    # Texts from the game
    stuck_at: str | None = None  # Pending or Processed, until this is cleared
    stuck_for_good: set[str] = field(default_factory=set)  # numbers whose texts stay Processed
    bad_numbers: set[str] = field(default_factory=set)  # taken, and then Failed
    undelivered: set[str] = field(default_factory=set)  # Sent, and then Failed
    no_signal: bool = False  # every text fails
    delivery_reports: bool = True  # or a text stays at Sent

    # Players' texts
    deaf: bool = False  # the app notices none until it is asked to refresh
    national_one_in: int = 0  # the sender has no country code
