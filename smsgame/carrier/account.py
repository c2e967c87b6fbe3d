"""The operator's Twilio account: what `doctor` reads and `connect` changes."""

from dataclasses import dataclass
from typing import Any

from smsgame.carrier.client import new_client, plain_errors
from smsgame.carrier.failures import SendError
from smsgame.errors import OperatorError
from smsgame.settings import Settings


@dataclass(frozen=True)
class Standing:
    status: str  # active, suspended or closed
    is_trial: bool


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
    """Raises SendError when a call fails, and OperatorError when a setting names nothing."""

    def __init__(self, settings: Settings) -> None:
        self._client = new_client(settings)
        self._phone_number = settings.twilio_phone_number
        self._service_sid = settings.twilio_messaging_service_sid

    @property
    def receiver(self) -> str:
        """Whose webhook counts."""
        if self._service_sid:
            return f"Messaging Service {self._service_sid}"
        return self._phone_number

    def standing(self) -> Standing:
        with plain_errors():
            account = self._client.api.account.fetch()
        return Standing(account.status, is_trial=account.type == "Trial")

    def number_can_text(self) -> bool:
        return bool(self._number().capabilities.get("sms"))

    def service_numbers(self) -> list[str]:
        """The numbers that the Messaging Service sends from."""
        service = self._service()
        with plain_errors():
            return [number.phone_number for number in service.phone_numbers.list()]

    def webhook(self) -> Webhook:
        if self._service_sid:
            service = self._service()
            rival = "the number's own webhook" if service.use_inbound_webhook_on_number else None
            return Webhook(service.inbound_request_url or "", service.inbound_method, rival)
        number = self._number()
        rival = f"TwiML app {number.sms_application_sid}" if number.sms_application_sid else None
        return Webhook(number.sms_url or "", number.sms_method, rival)

    def set_webhook(self, url: str) -> None:
        """Also clears whatever would override it."""
        with plain_errors():
            if self._service_sid:
                self._service().update(
                    inbound_request_url=url,
                    inbound_method="POST",
                    use_inbound_webhook_on_number=False,
                )
            else:
                self._number().update(sms_url=url, sms_method="POST", sms_application_sid="")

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

    def _service(self) -> Any:
        try:
            with plain_errors():
                return self._client.messaging.v1.services(self._service_sid).fetch()
        except SendError as error:
            if error.http_status != 404:
                raise
        raise OperatorError(
            f"{self.receiver} is not in this Twilio account. Copy TWILIO_MESSAGING_SERVICE_SID "
            "from Twilio's console, under Messaging > Services, or unset it."
        )
