"""Twilio's REST API, as much of it as we call."""

import re
import time
from base64 import b64encode
from urllib.parse import parse_qsl, urlsplit

from pydantic.alias_generators import to_snake

from smsgame.sandbox.carrier.account import Account, new_sid
from smsgame.sandbox.carrier.callbacks import Callbacks
from smsgame.sandbox.carrier.faults import Faults
from smsgame.sandbox.carrier.loopback import Answer, Call
from smsgame.sandbox.carrier.phones import Phones
from smsgame.talk.gsm import segments

OPTED_OUT = 21610
_PASSING_FAULTS = (20429, 20500, 20503)
_HTTP_STATUS = {20003: 401, 20404: 404, 20429: 429, 21611: 429, 20500: 500, 20503: 503}


class Api:
    def __init__(
        self, account: Account, phones: Phones, callbacks: Callbacks, faults: Faults
    ) -> None:
        self._account = account
        self._phones = phones
        self._callbacks = callbacks
        self._faults = faults
        credentials = f"{account.sid}:{account.token}".encode()
        self._authorization = f"Basic {b64encode(credentials).decode()}"

    def __call__(self, call: Call) -> Answer | None:
        faults = self._faults
        if faults.down:
            return None
        time.sleep(faults.latency)
        if call.authorization != self._authorization:
            return _error(20003)
        if faults.strikes(faults.fail_one_in):
            return _error(faults.chance.choice(_PASSING_FAULTS))
        if call.path == f"/2010-04-01/Accounts/{self._account.sid}/Messages.json":
            return self._create_message(call.form)
        resource = self._account.resource(call.path, call.query)
        if resource is None:
            return _error(20404)
        for name, value in call.form.items():
            resource[to_snake(name)] = {"true": True, "false": False}.get(value, value)
        return Answer(200, resource)

    def _create_message(self, form: dict[str, str]) -> Answer | None:
        to, body, sid = form.get("To", ""), form.get("Body", ""), new_sid("SM")
        if code := self._refusal(form):
            return _error(code, f"The message to {to} was refused")

        callback_url = form.get("StatusCallback", "")
        failure = OPTED_OUT if to in self._phones.opted_out else self._faults.bounce.get(to)
        if not failure:
            reference = dict(parse_qsl(urlsplit(callback_url).query)).get("text", "")
            self._phones.receive(to, body, sid, reference, _validity(form))
        about = {
            "MessageSid": sid,
            "AccountSid": self._account.sid,
            "From": self._account.phone_number,
            "To": to,
        }
        report_later = self._callbacks.prepare(callback_url, about, failure)

        if self._faults.strikes(self._faults.stall_one_in):
            report_later()
            time.sleep(self._faults.stall_seconds)
            return None
        message = {"sid": sid, "status": "queued", "to": to, "num_segments": str(segments(body))}
        return Answer(201, message, afterwards=report_later)

    def _refusal(self, form: dict[str, str]) -> int | None:
        account, to, body = self._account, form.get("To", ""), form.get("Body", "")
        service = form.get("MessagingServiceSid")
        checks = {
            21211: not re.fullmatch(r"\+\d{8,15}", to),
            21602: not body,
            21617: len(body) > 1600,
            20001: not 1 <= _validity(form) <= 36_000,
            21701: service is not None and service != account.service_sid,
            21606: service is None and form.get("From") != account.phone_number,
            21608: account.profile["type"] == "Trial",
            # A Messaging Service takes the text, and reports the opt-out by callback.
            OPTED_OUT: service is None and to in self._phones.opted_out,
        }
        failed = (code for code, fails in checks.items() if fails)
        return next(failed, self._faults.refuse.get(to))


def _validity(form: dict[str, str]) -> int:
    return int(form.get("ValidityPeriod", 36_000))


def _error(code: int, message: str = "Refused by the sandbox") -> Answer:
    status = code if code < 600 else _HTTP_STATUS.get(code, 400)
    return Answer(status, {"code": code, "message": message, "status": status})
