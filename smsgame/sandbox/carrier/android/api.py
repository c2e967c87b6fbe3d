"""The app's local API, as much of it as we call."""

import time
from base64 import b64encode
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from email.utils import formatdate
from typing import Any

from smsgame.sandbox.carrier.android.device import Device, PhoneFaults
from smsgame.sandbox.carrier.android.inbox import Inbox
from smsgame.sandbox.carrier.android.outbox import Outbox
from smsgame.sandbox.carrier.loopback import Answer, Call

_LONGEST_ID, _LARGEST_PAGE = 36, 500
_FOR_EVER = 2**31


class Api:
    def __init__(
        self,
        device: Device,
        faults: PhoneFaults,
        inbox: Inbox,
        outbox: Outbox,
        clock: Callable[[], float],
    ) -> None:
        self.served: Counter[str] = Counter()  # calls, and rows of the inbox
        self._device, self._faults, self._clock = device, faults, clock
        self._inbox, self._outbox = inbox, outbox

    def __call__(self, call: Call) -> Answer | None:
        if not self._faults.let_through():
            return None
        self.served["calls"] += 1
        self._outbox.work()
        try:
            answer = self._answer(call)
        except (KeyError, ValueError) as error:
            answer = _error(400, repr(error))
        date = {"Date": formatdate(self._now(), usegmt=True)}
        return answer and replace(answer, headers=answer.headers | date)

    def _now(self) -> float:
        return self._clock() + self._device.clock_ahead

    def _answer(self, call: Call) -> Answer | None:
        device = self._device
        if call.path == "/health":
            return self._health()
        login = b64encode(f"{device.user}:{device.password}".encode()).decode()
        if call.authorization != f"Basic {login}":
            return _error(401, "Unauthorized")
        if self._faults.strikes(self._faults.fail_one_in):
            return _error(500, "A fault in the sandbox")
        match call.method, call.path.split("/")[1:]:
            case "GET", ["inbox"]:
                return self._page(call.query)
            case "POST", ["inbox", "refresh"]:
                self._inbox.refresh(_moment(call.json["since"]), _moment(call.json["until"]))
                return Answer(202, {})
            case "POST", ["messages"]:
                return self._take(call.json)
            case "GET", ["messages", text_id] if text_id in self._outbox.messages:
                return Answer(200, self._outbox.messages[text_id].report())
            case "GET", ["settings"]:
                return Answer(200, {"messages": {"processing_order": device.order}})
            case "PATCH", ["settings"]:
                device.order = call.json["messages"]["processing_order"]
                return Answer(200, {})
        return _error(404, "Not found")

    def _health(self) -> Answer:
        device = self._device
        level = "fail" if device.battery < 10 else "warn" if device.battery < 25 else "pass"
        checks = {
            "battery:level": {"status": level, "observedValue": device.battery},
            "battery:charging": {"status": "pass", "observedValue": int(device.charging)},
        } | {name: {"status": "fail", "observedValue": 0} for name in device.failing_checks}
        status = "fail" if device.failing_checks else level
        report = {"status": status, "version": device.version, "releaseId": 1, "checks": checks}
        return Answer(500 if status == "fail" else 200, report)

    def _page(self, query: dict[str, str]) -> Answer:
        if not 1 <= (limit := int(query.get("limit", 50))) <= _LARGEST_PAGE:
            raise ValueError("limit")
        start = _moment(query["from"]) if "from" in query else 0
        end = _moment(query["to"]) if "to" in query else self._now()
        rows, total = self._inbox.page(start, end, limit, int(query.get("offset", 0)))
        self.served["rows"] += len(rows)
        return Answer(200, rows, headers={"X-Total-Count": str(total)})

    def _take(self, text: dict[str, Any]) -> Answer | None:
        [phone], body = text["phoneNumbers"], text["textMessage"]["text"]
        if not body or len(text["id"]) > _LONGEST_ID:
            raise ValueError("text or id")
        message = self._outbox.take(text["id"], phone, body, text.get("ttl", _FOR_EVER))
        if message is None:
            return _error(409, "That id has been used")
        pending = message.report()
        self._outbox.work()
        if self._faults.strikes(self._faults.stall_one_in):
            time.sleep(self._faults.stall_seconds)
            return None
        return Answer(202, pending)


def _moment(date: str) -> float:
    return datetime.strptime(date, "%Y-%m-%dT%H:%M:%S%z").timestamp()  # so no microseconds


def _error(status: int, message: str) -> Answer:
    return Answer(status, {"message": message})
