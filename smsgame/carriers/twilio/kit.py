"""Twilio as a `Kit`."""

from collections.abc import Callable, Iterator
from functools import partial

from smsgame.carriers import Carrier, Listener, Traits
from smsgame.carriers.kit import Change, Route
from smsgame.carriers.twilio import failures
from smsgame.carriers.twilio.account import Account, Webhook
from smsgame.carriers.twilio.account_checks import check_registration, check_twilio
from smsgame.carriers.twilio.address_checks import check_public_url
from smsgame.carriers.twilio.carrier import TwilioCarrier
from smsgame.carriers.twilio.routes import routes
from smsgame.carriers.twilio.webhooks import inbound_url
from smsgame.findings import Finding
from smsgame.settings import TwilioSettings


class TwilioKit:
    traits = Traits("Twilio")
    last_check = (
        "Only a text proves that texts arrive, and your own phone may be a verified exception: "
        "have a friend text SOLO and their name, then run this again."
    )
    advice = staticmethod(failures.advice)
    needs_operator = staticmethod(failures.needs_operator)

    def __init__(self, settings: TwilioSettings) -> None:
        self._settings = settings

    def carrier(self, clock: Callable[[], float]) -> Carrier:
        return TwilioCarrier(self._settings)

    def routes(self, listener: Listener) -> dict[str, Route]:
        return routes(self._settings, listener)

    def connection(self) -> Change:
        account = Account(self._settings)
        new = Webhook(inbound_url(self._settings.smsgame_public_url))
        if (old := account.webhook()) == new:
            return Change(f"Texts to {account.receiver()} already go to {new.url}")
        words = f"Webhook for texts to {account.receiver()}\n  old: {old}\n  new: {new}"
        if others := account.numbers_sharing_webhook():
            words += f"\nThis also redirects texts to the service's {', '.join(others)}."
        return Change(words, partial(account.set_webhook, new.url))

    def examine(self, instance: str | None) -> Iterator[Finding]:
        yield from check_registration(self._settings)
        yield from check_twilio(self._settings)
        yield from check_public_url(self._settings, instance)
