"""The stand-in for Twilio. It speaks HTTP on loopback, so the real SDK and server are used.

with SandboxCarrier("http://127.0.0.1:8000") as carrier:
    ...  # start a server with carrier.settings() or carrier.environment()
    carrier.text("+12025550101", "NEW Ann")
    print(carrier.phones.wait_for("+12025550101").body)
"""

import time
from collections.abc import Callable, Sequence
from typing import Any, Self

from smsgame.carriers.twilio.webhooks import inbound_url
from smsgame.gsm import segments
from smsgame.keywords import keyword_in
from smsgame.sandbox.carrier.loopback import LoopbackServer
from smsgame.sandbox.carrier.phones import Delivery, Phones, new_sid
from smsgame.sandbox.carrier.twilio.account import Account
from smsgame.sandbox.carrier.twilio.api import Api
from smsgame.sandbox.carrier.twilio.callbacks import Callbacks
from smsgame.sandbox.carrier.twilio.faults import Faults
from smsgame.sandbox.carrier.twilio.webhooks import Webhooks
from smsgame.settings import TwilioSettings, made_up


class SandboxCarrier:
    """Listens from the moment it is made. Its threads do not survive a fork."""

    def __init__(
        self,
        public_url: str,
        *,
        targets: Sequence[str] = (),
        messaging_service: bool = False,
        seed: int = 0,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`targets` are the servers behind `public_url`, if that is not itself the server."""
        self.public_url = public_url
        self.faults = Faults(seed)
        self.phones = Phones(clock)
        self.account = Account(inbound_url(public_url), messaging_service)
        self.webhooks = Webhooks(self.account, targets)
        self.callbacks = Callbacks(self.webhooks, self.faults)
        self._server = LoopbackServer(Api(self.account, self.phones, self.callbacks, self.faults))

    def environment(self) -> dict[str, str]:
        """The variables that wire a server to this carrier."""
        return {
            "TWILIO_ACCOUNT_SID": self.account.sid,
            "TWILIO_AUTH_TOKEN": self.account.token,
            "TWILIO_PHONE_NUMBER": self.account.phone_number,
            "TWILIO_MESSAGING_SERVICE_SID": self.account.service_sid or "",
            "TWILIO_API_URL": self._server.url,
            "SMSGAME_PUBLIC_URL": self.public_url,
            "SMSGAME_HOST": "127.0.0.1",
        }

    def settings(self, **overrides: Any) -> TwilioSettings:
        wiring = {name.lower(): value for name, value in self.environment().items() if value}
        return made_up(TwilioSettings, **wiring | overrides)

    def text(self, phone: str, body: str, *, sid: str | None = None, **fields: str) -> Delivery:
        """Text the game from a phone, and wait for the webhook's answer.

        A `sid` that was used before repeats that webhook. `fields` add to it or replace its own.
        """
        sid = sid or new_sid("SM")
        kind = _keyword(body, toll_free=self.account.toll_free)
        self.phones.send(phone, body, sid, kind)
        form = {
            "MessageSid": sid,
            "AccountSid": self.account.sid,
            "From": phone,
            "To": self.account.phone_number,
            "Body": body,
            "NumMedia": "0",
            "NumSegments": str(segments(body)),
        }
        if kind == "HELP" and not self.faults.forward_help:
            return Delivery(sid, 0)
        if self.account.service_sid:
            form["MessagingServiceSid"] = self.account.service_sid
            if kind and self.account.advanced_opt_out:
                form["OptOutType"] = kind
        attempts = 2 if self.faults.strikes(self.faults.repeat_webhook_one_in) else 1
        url = self.account.inbound_url()
        deliveries = [
            Delivery(sid, self.webhooks.post(url, form | fields)) for _ in range(attempts)
        ]
        return max(deliveries, key=lambda delivery: delivery.acknowledged)

    def close(self) -> None:
        self._server.close()
        self.faults.hang = False
        self.callbacks.close()
        self.webhooks.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _keyword(body: str, *, toll_free: bool) -> str | None:
    """STOP, START or HELP, if the whole text is one of Twilio's words for it."""
    found = None if toll_free and body.strip().upper() == "YES" else keyword_in(body)
    return found.name if found else None
