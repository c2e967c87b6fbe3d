"""The stand-in for a phone that runs SMS Gateway for Android. It is used as `SandboxCarrier` is.

with SandboxPhone() as phone:
    ...  # start a server with phone.settings() or phone.environment()
    phone.text("+12025550101", "NEW Ann")
    print(phone.phones.wait_for("+12025550101").body)
"""

import time
from collections.abc import Callable
from typing import Any, Self

from smsgame.sandbox.carrier.android.api import Api
from smsgame.sandbox.carrier.android.device import Device, PhoneFaults
from smsgame.sandbox.carrier.android.inbox import Inbox
from smsgame.sandbox.carrier.android.outbox import Outbox
from smsgame.sandbox.carrier.loopback import LoopbackServer
from smsgame.sandbox.carrier.phones import PHONE_NUMBER, Delivery, Phones, new_sid
from smsgame.settings import AndroidSettings, made_up


class SandboxPhone:
    """Listens from the moment it is made, set up as the app is when newly installed."""

    def __init__(self, *, seed: int = 0, clock: Callable[[], float] = time.time) -> None:
        self.faults = PhoneFaults(seed)
        self.device = Device()
        self.phones = Phones(clock)
        self.inbox = Inbox(self.device)
        self.outbox = Outbox(self.device, self.faults, self.phones, clock)
        self.api = Api(self.device, self.faults, self.inbox, self.outbox, clock)
        self._clock = clock
        self._sids: set[str] = set()
        self._server = LoopbackServer(self.api)

    def environment(self) -> dict[str, str]:
        """The variables that wire a server to this phone."""
        return {
            "ANDROID_GATEWAY_URL": self._server.url,
            "ANDROID_GATEWAY_USER": self.device.user,
            "ANDROID_GATEWAY_PASSWORD": self.device.password,
            "ANDROID_GATEWAY_NUMBER": PHONE_NUMBER,
        }

    def settings(self, **overrides: Any) -> AndroidSettings:
        wiring = {name.lower(): value for name, value in self.environment().items()}
        return made_up(AndroidSettings, **wiring | overrides)

    def text(
        self,
        phone: str,
        body: str,
        *,
        sid: str | None = None,
        sender: str | None = None,
        late_by: float = 0,
    ) -> Delivery:
        """Text the game from a phone. A `sid` that was used before does nothing.

        `sender` is the number as the network gives it, and `late_by` the age of its stamp.
        """
        sid = sid or new_sid("SM")
        if sid not in self._sids:
            self._sids.add(sid)
            self.phones.send(phone, body, sid, None)  # no one answers a keyword but the game
            if self.faults.strikes(self.faults.national_one_in):
                sender = sender or phone.removeprefix("+1")
            self.inbox.add(
                sender or phone, body, self._clock() - late_by, noticed=not self.faults.deaf
            )
        return Delivery(sid, 200)

    def close(self) -> None:
        """As when the phone is switched off. Closing it twice does no harm."""
        self._server.close()
        self.faults.hang = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
