"""Twilio as a `Carrier`."""

import threading
from datetime import UTC, datetime

from twilio.rest import Client

from smsgame.carriers import SENT, Fate, Incoming, Outcome, Outgoing
from smsgame.carriers.twilio.client import new_client, plain_errors
from smsgame.carriers.twilio.failures import SUSPENDED, CallError, advice, fate_of, outcome_of
from smsgame.carriers.twilio.senders import phone_of
from smsgame.carriers.twilio.webhooks import status_url
from smsgame.logs import log
from smsgame.settings import TwilioSettings

SHORTEST_VALIDITY = 6  # Twilio accepts 1, but advises more than 5
LONGEST_VALIDITY = 36_000

MOST_READ_BACK = 10_000  # the newest ones
PAGE_SIZE = 1000  # Twilio's largest
SLACK_SECONDS = 60  # its stamps are whole seconds, by a clock that is not ours


class TwilioCarrier:
    def __init__(self, settings: TwilioSettings) -> None:
        self._settings = settings
        self._per_thread = threading.local()
        self._why_down = ""
        # Given only a service, Twilio picks any sender in its pool, and RCS before a number.
        self._sender = {"from_": settings.twilio_phone_number}
        if service := settings.twilio_messaging_service_sid:
            self._sender["messaging_service_sid"] = service
        # The SDK imports itself on first use: pay for that now, not on a player's first text.
        _ = self._client().messages

    def send(self, text: Outgoing) -> Fate:
        validity = min(max(int(text.valid_seconds), SHORTEST_VALIDITY), LONGEST_VALIDITY)
        try:
            with plain_errors():
                self._client().messages.create(
                    to=text.phone,
                    body=text.body,
                    status_callback=status_url(self._settings.smsgame_public_url, str(text.id)),
                    validity_period=validity,
                    # Or Compliance Toolkit may take it for marketing, and hold it overnight.
                    message_intent="notifications",
                    **self._sender,
                )
        except CallError as error:
            return fate_of(error.code, error.http_status)
        return SENT

    def is_up(self) -> bool:
        """Whether Twilio is up and our account is active. Reading the account is free."""
        self._why_down = why = self._trouble()
        return not why

    def why_down(self) -> str:
        return self._why_down

    def missed(self, since: float) -> list[Incoming] | None:
        start = datetime.fromtimestamp(since - SLACK_SECONDS, UTC)
        try:
            with plain_errors():
                newest_first = self._client().messages.list(
                    to=self._settings.twilio_phone_number,
                    date_sent_after=start,
                    limit=MOST_READ_BACK,
                    page_size=PAGE_SIZE,
                )
        except CallError as error:
            log.warning("event=read_back_failed code=%d advice=%r", error.code, str(error))
            return None
        if len(newest_first) == MOST_READ_BACK:
            log.warning("event=read_back_cut_short texts=%d", MOST_READ_BACK)
        texts = [
            Incoming(message.sid, phone, message.body or "", sent_at=sent.timestamp())
            for message in reversed(newest_first)
            if message.direction == "inbound"
            and (phone := phone_of(message.from_ or ""))
            and (sent := message.date_created) >= start  # Twilio may filter by whole days
        ]
        return sorted(texts, key=lambda text: text.sent_at or 0)

    def _trouble(self) -> str:
        try:
            with plain_errors():
                active = self._client().api.account.fetch().status == "active"
        except CallError as error:
            # A refusal of this one call says nothing about texts, and must not stop games for good.
            refused = 400 <= error.http_status < 500 and error.http_status not in (401, 429)
            harmless = refused and outcome_of(error.code) is not Outcome.NOTHING_GETS_THROUGH
            return "" if harmless else str(error)
        return "" if active else advice(SUSPENDED)

    def _client(self) -> Client:
        if not hasattr(self._per_thread, "client"):
            self._per_thread.client = new_client(self._settings)
        return self._per_thread.client
