"""Twilio's REST API, as much of it as we call."""

import re
import time
from base64 import b64encode
from urllib.parse import parse_qsl, urlsplit

from pydantic.alias_generators import to_snake

from smsgame.gsm import segments
from smsgame.sandbox.carrier.loopback import Answer, Call
from smsgame.sandbox.carrier.phones import Phones, new_sid
from smsgame.sandbox.carrier.twilio.account import Account
from smsgame.sandbox.carrier.twilio.callbacks import Callbacks
from smsgame.sandbox.carrier.twilio.faults import Faults
from smsgame.sandbox.carrier.twilio.message_log import page_of_messages

OPTED_OUT = 21610
SUSPENDED = 30002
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
        if not faults.let_through():
            return None
        if call.authorization != self._authorization:
            return _error(20003)
        if faults.strikes(faults.fail_one_in):
            return _error(faults.chance.choice(_PASSING_FAULTS))
        if call.path == f"/2010-04-01/Accounts/{self._account.sid}/Messages.json":
            if call.method == "GET":
                return Answer(200, page_of_messages(self._phones, self._account.phone_number, call))
            return self._create_message(call.form)
        resource = self._account.resource(call.path, call.query)
        if resource is None:
            return _error(20404)
        if call.form.get("SmsApplicationSid") == "" and not resource["sms_application_sid"]:
            return _error(20001)  # not a SID, and there is none to clear
        for name, value in call.form.items():
            resource[to_snake(name)] = {"true": True, "false": False}.get(value, value)
        return Answer(200, resource)

    def _create_message(self, form: dict[str, str]) -> Answer | None:
        to, body, sid = form.get("To", ""), form.get("Body", ""), new_sid("SM")
        if code := self._refusal(form):
            return _error(code, f"The message to {to} was refused")

        if self._faults.quiet_hours and form.get("MessageIntent", "marketing") == "marketing":
            return Answer(201, {"sid": sid, "status": "scheduled", "to": to})

        callback_url, failure = form.get("StatusCallback", ""), self._later_failure(to)
        # Left to choose, a service takes the first sender in its pool.
        sender = form.get("From") or self._account.service_numbers[0]["phone_number"]
        stalls = self._faults.strikes(self._faults.stall_one_in)
        if not failure:
            reference = dict(parse_qsl(urlsplit(callback_url).query)).get("text", "")
            self._phones.receive(to, body, sid, reference, _validity(form))
        about = {
            "MessageSid": sid,
            "AccountSid": self._account.sid,
            "From": sender,
            "To": to,
        }
        report_later = self._callbacks.prepare(callback_url, about, failure)

        if stalls:
            report_later()
            time.sleep(self._faults.stall_seconds)
            return None
        message = {"sid": sid, "status": "queued", "to": to, "num_segments": str(segments(body))}
        return Answer(201, message, afterwards=report_later)

    def _refusal(self, form: dict[str, str]) -> int | None:
        account, to, body = self._account, form.get("To", ""), form.get("Body", "")
        service, sender = form.get("MessagingServiceSid"), form.get("From")
        pool = [number["phone_number"] for number in account.service_numbers]
        approved = account.compliance_profile["status"] == "twilio-approved"
        checks = {
            21211: not re.fullmatch(r"\+\d{8,15}", to),
            21602: not body,
            21617: len(body) > 1600,
            20001: not 1 <= _validity(form) <= 36_000,
            21701: service is not None and service != account.service_sid,
            21606: service is None and sender != account.phone_number,
            21711: service is not None and sender is not None and sender not in pool,
            572006: account.profile["type"] == "Trial",
            21608: not approved and to not in account.verified_numbers,
            # A Messaging Service takes the text, and reports the opt-out by callback.
            OPTED_OUT: service is None and to in self._phones.opted_out,
        }
        failed = (code for code, fails in checks.items() if fails)
        return self._faults.refuse_all or next(failed, self._faults.refuse.get(to))

    def _later_failure(self, to: str) -> int | None:
        if self._account.profile["status"] != "active":
            return SUSPENDED
        if to in self._phones.opted_out:
            return OPTED_OUT
        return self._faults.bounce_all or self._faults.bounce.get(to)


def _validity(form: dict[str, str]) -> int:
    return int(form.get("ValidityPeriod", 36_000))


def _error(code: int, message: str = "Refused by the sandbox") -> Answer:
    status = code if code < 600 else _HTTP_STATUS.get(code, 400)
    return Answer(status, {"code": code, "message": message, "status": status})
