"""Sending a text."""

import threading

from twilio.rest import Client

from smsgame.carrier.client import new_client, plain_errors
from smsgame.carrier.failures import SendError
from smsgame.carrier.webhooks import status_url
from smsgame.settings import Settings

SHORTEST_VALIDITY = 6  # Twilio accepts 1, but advises more than 5
LONGEST_VALIDITY = 36_000


class Carrier:
    """Safe to share between threads."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._per_thread = threading.local()
        service = settings.twilio_messaging_service_sid
        self._sender = (
            {"messaging_service_sid": service}
            if service
            else {"from_": settings.twilio_phone_number}
        )
        # The SDK imports itself on first use: pay for that now, not on a player's first text.
        _ = self._client().messages

    def send(self, to: str, body: str, *, valid_seconds: int, reference: str) -> str:
        """Hand a text to Twilio and return its MessageSid, or raise SendError."""
        with plain_errors():
            message = self._client().messages.create(
                to=to,
                body=body,
                status_callback=status_url(self._settings.smsgame_public_url, reference),
                validity_period=min(max(valid_seconds, SHORTEST_VALIDITY), LONGEST_VALIDITY),
                **self._sender,
            )
        return str(message.sid)

    def probe(self) -> bool:
        """Whether Twilio is up and knows us. Reading the account is free."""
        try:
            with plain_errors():
                self._client().api.account.fetch()
        except SendError as error:
            return 400 <= error.http_status < 500 and error.http_status not in (401, 429)
        return True

    def _client(self) -> Client:
        if not hasattr(self._per_thread, "client"):
            self._per_thread.client = new_client(self._settings)
        return self._per_thread.client
