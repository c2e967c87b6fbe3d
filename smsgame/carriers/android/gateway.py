"""The app's HTTP API. Its own Python client has no time-outs, and cannot tell a repeated id."""

import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar
from urllib.parse import urlencode

import urllib3
from msgspec import DecodeError, Struct, json
from urllib3.exceptions import ConnectTimeoutError, HTTPError

from smsgame.carriers.android.failures import OLDEST_VERSION, GatewayError, Trouble
from smsgame.settings import AndroidSettings

TIMEOUT_SECONDS = 5.0
FIFO = "FIFO"
_CONNECTIONS = 8
_BATTERY = "battery:level"
# These fail after one bad number, or with no internet, and neither stops a text.
_BESIDE_THE_POINT = ("messages:", "connection:")

T = TypeVar("T")


class Check(Struct, rename="camel"):
    status: str = ""
    observed_value: float | None = None


class Health(Struct):
    status: str
    version: str
    checks: dict[str, Check] = {}

    @property
    def is_recent(self) -> bool:
        return tuple(map(int, re.findall(r"\d+", self.version)[:3])) >= OLDEST_VERSION

    @property
    def battery(self) -> float | None:
        return self.checks.get(_BATTERY, Check()).observed_value

    @property
    def unplugged(self) -> bool:
        return self.checks.get("battery:charging", Check()).observed_value == 0

    @property
    def trouble(self) -> Trouble | None:
        failing = [name for name, check in self.checks.items() if check.status == "fail"]
        if _BATTERY in failing:
            return Trouble.FLAT
        harmless = failing and all(name.startswith(_BESIDE_THE_POINT) for name in failing)
        return Trouble.UNWELL if self.status == "fail" and not harmless else None


class Row(Struct, frozen=True, rename="camel"):
    id: str
    created_at: datetime
    sender: str | None = None
    content_preview: str | None = None


class Page(Struct, frozen=True):
    rows: list[Row]  # newest first
    total: int | None
    phone_time: float | None  # in whole seconds


class Progress(Struct):
    state: str
    states: dict[str, Any] | None = None  # each that it has been in


class _Sending(Struct):
    processing_order: str | None = None


class _Settings(Struct):
    messages: _Sending | None = None


class Gateway:
    """Safe to share between threads. Every call may raise GatewayError."""

    def __init__(self, settings: AndroidSettings) -> None:
        password = settings.android_gateway_password.get_secret_value()
        login = f"{settings.android_gateway_user}:{password}"
        self._login = urllib3.make_headers(basic_auth=login, basic_auth_encoding="utf-8")
        self._url = settings.android_gateway_url
        # It follows no redirect and heeds no proxy setting, so hands go only to the phone.
        self._pool = urllib3.PoolManager(maxsize=_CONNECTIONS, block=True, retries=False)

    def health(self) -> Health:
        return _read(self._call("GET", "/health", also=500, login=False), Health)

    def inbox(self, start: float, end: float, limit: int, offset: int = 0) -> Page:
        window = {"from": _date(start), "to": _date(end), "limit": limit, "offset": offset}
        answer = self._call("GET", f"/inbox?type=SMS&{urlencode(window)}")
        total = answer.headers.get("X-Total-Count", "")
        return Page(
            _read(answer, list[Row]), int(total) if total.isdecimal() else None, _time_of(answer)
        )

    def refresh_inbox(self, start: float, end: float) -> None:
        self._call("POST", "/inbox/refresh", {"since": _date(start), "until": _date(end)})

    def send(self, text_id: str, phone: str, body: str, ttl: int) -> None:
        """Does nothing if the phone has had this id before."""
        text = {"id": text_id, "textMessage": {"text": body}, "phoneNumbers": [phone], "ttl": ttl}
        self._call("POST", "/messages", text, also=409)

    def progress(self, text_id: str) -> Progress | None:
        """None if the phone never had it."""
        answer = self._call("GET", f"/messages/{text_id}", also=404)
        return None if answer.status == 404 else _read(answer, Progress)

    def order(self) -> str:
        sending = _read(self._call("GET", "/settings"), _Settings).messages
        return (sending and sending.processing_order) or "LIFO"

    def set_order(self, order: str) -> None:
        self._call("PATCH", "/settings", {"messages": {"processing_order": order}})

    def _call(
        self, method: str, path: str, body: object = None, *, also: int = 0, login: bool = True
    ) -> urllib3.BaseHTTPResponse:
        """`also` is a status that is no failure here."""
        try:
            answer = self._pool.request(
                method,
                self._url + path,
                json=body,
                headers=self._login if login else {},
                timeout=urllib3.Timeout(total=TIMEOUT_SECONDS),
                pool_timeout=TIMEOUT_SECONDS,
                redirect=False,
            )
        except ConnectTimeoutError:  # a refused connection is one of these too
            raise GatewayError(Trouble.UNREACHABLE) from None
        except HTTPError:
            raise GatewayError(Trouble.NO_ANSWER) from None
        if answer.status // 100 == 2 or answer.status == also:
            return answer
        if answer.status in (401, 403) and login:
            raise GatewayError(Trouble.BAD_CREDENTIALS, answer.status)
        raise _unexpected(answer)


def _read(answer: urllib3.BaseHTTPResponse, kind: type[T]) -> T:
    try:
        # One text with a broken character must not hide all the others.
        return json.decode(answer.data.decode(errors="replace"), type=kind)
    except DecodeError:
        raise _unexpected(answer) from None


def _unexpected(answer: urllib3.BaseHTTPResponse) -> GatewayError:
    trouble = Trouble.APP_FAULT if answer.status >= 500 else Trouble.NOT_THE_APP
    return GatewayError(trouble, answer.status)


def _date(moment: float) -> str:
    """The app refuses a fraction of a second."""
    return datetime.fromtimestamp(max(moment, 0), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _time_of(answer: urllib3.BaseHTTPResponse) -> float | None:
    try:
        return parsedate_to_datetime(answer.headers.get("Date", "")).timestamp()
    except ValueError:
        return None
