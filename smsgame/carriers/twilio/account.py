"""The operator's Twilio account: what `doctor` reads and `connect` changes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from smsgame.carriers.twilio.client import new_client, plain_errors
from smsgame.carriers.twilio.failures import CallError
from smsgame.errors import OperatorError
from smsgame.settings import TwilioSettings


@dataclass(frozen=True)
class Standing:
    status: str  # active, suspended or closed
    is_trial: bool
    is_subaccount: bool


@dataclass(frozen=True)
class Webhook:
    """Where Twilio sends the texts that it receives."""

    url: str
    method: str = "POST"
    overridden_by: str | None = None  # what Twilio obeys instead of this URL

    def __str__(self) -> str:
        address = f"{self.method} {self.url}" if self.url else "not set"
        return f"{address} (overridden by {self.overridden_by})" if self.overridden_by else address


class Account:
    """Raises OperatorError when a call fails or a setting names nothing.

    Reads the number and its service once, so make a new one to see a change.
    """

    def __init__(self, settings: TwilioSettings) -> None:
        self._client = new_client(settings)
        self._phone_number = settings.twilio_phone_number
        self._service_sid = settings.twilio_messaging_service_sid

    def standing(self) -> Standing:
        with plain_errors():
            account = self._client.api.account.fetch()
        return Standing(
            account.status,
            is_trial=account.type == "Trial",
            is_subaccount=account.owner_account_sid != account.sid,
        )

    def has_approved_profile(self) -> bool:
        """Any kind will do: the others are built on an approved primary compliance profile."""
        with plain_errors():
            profiles = self._client.trusthub.v1.customer_profiles.stream()
            return any(profile.status == "twilio-approved" for profile in profiles)

    def number_can_text(self) -> bool:
        return bool(self._number.capabilities.get("sms"))

    def receiver(self) -> str:
        """Whose webhook counts."""
        service = self._receiving_service()
        return f"Messaging Service {service.sid}" if service else self._phone_number

    def numbers_sharing_webhook(self) -> list[str]:
        service = self._receiving_service()
        pool = self._pool(service) if service else []
        return [number for number in pool if number != self._phone_number]

    def webhook(self) -> Webhook:
        if service := self._receiving_service():
            return Webhook(service.inbound_request_url or "", service.inbound_method)
        number = self._number
        rival = f"TwiML app {number.sms_application_sid}" if number.sms_application_sid else None
        return Webhook(number.sms_url or "", number.sms_method, rival)

    def set_webhook(self, url: str) -> None:
        """Also clears whatever would override it."""
        with plain_errors():
            if service := self._receiving_service():
                service.update(inbound_request_url=url, inbound_method="POST")
            else:
                # An empty SID breaks Twilio's own pattern, so it goes only to clear one.
                clear = {"sms_application_sid": ""} if self._number.sms_application_sid else {}
                self._number.update(sms_url=url, sms_method="POST", **clear)

    def signs_with_shared_key(self, url: str) -> bool:
        """Whether the Webhook Rule that fits `url` best puts a key in the auth token's place."""
        with plain_errors():
            api = self._client.webhooks.v1
            rules = api.rules.list()
            exact = [rule for rule in rules if rule.value == url]
            # The default rule has neither a value nor a prefix.
            wider = [rule for rule in rules if not rule.value and url.startswith(rule.prefix or "")]
            best = max(exact or wider, key=lambda rule: len(rule.prefix or ""), default=None)
            shares = best.settings if best else []
            return any(api.settings(share["settingId"]).fetch().signature for share in shares)

    def _receiving_service(self) -> Any:
        """A service takes its numbers' texts, unless it defers to them."""
        service = self._service
        return None if service is None or service.use_inbound_webhook_on_number else service

    @cached_property
    def _number(self) -> Any:
        with plain_errors():
            # Twilio's filter also matches longer numbers that contain this one.
            for number in self._client.incoming_phone_numbers.list(phone_number=self._phone_number):
                if number.phone_number == self._phone_number:
                    return number
        raise OperatorError(
            f"{self._phone_number} is not in this Twilio account. Set TWILIO_PHONE_NUMBER to one "
            "listed in Twilio's console, under Phone Numbers > Active numbers."
        )

    @cached_property
    def _service(self) -> Any:
        """The Messaging Service that holds the number, if any. No number is in two."""
        if not self._service_sid:
            with plain_errors():
                services = self._client.messaging.v1.services.list()
            return next((each for each in services if self._phone_number in self._pool(each)), None)
        service = self._named_service()
        if self._phone_number not in self._pool(service):
            raise OperatorError(
                f"{self._phone_number} is not in Messaging Service {service.sid}. Add it to the "
                "service's Sender Pool in Twilio's console, or unset TWILIO_MESSAGING_SERVICE_SID."
            )
        return service

    def _named_service(self) -> Any:
        try:
            with plain_errors():
                return self._client.messaging.v1.services(self._service_sid).fetch()
        except CallError as error:
            if error.http_status != 404:
                raise
        raise OperatorError(
            f"Messaging Service {self._service_sid} is not in this Twilio account. Copy "
            "TWILIO_MESSAGING_SERVICE_SID from Twilio's console, under Messaging > Services, or "
            "unset it."
        )

    def _pool(self, service: Any) -> list[str]:
        with plain_errors():
            return [number.phone_number for number in service.phone_numbers.list()]
