"""Posts Twilio's webhooks to servers on loopback, and times the answers."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from itertools import cycle
from statistics import quantiles
from urllib.parse import urlencode

from bench.servers import Server
from bench.speed.usage import cpu_seconds
from smsgame.sandbox.carrier.phones import new_sid
from smsgame.sandbox.offline import NUMBER

CLIENTS = 16

_ACCOUNT = new_sid("AC")
_PLACE = {"City": "WASHINGTON", "State": "DC", "Zip": "20001", "Country": "US"}
_HEADERS = {
    "Content-Type": "application/x-www-form-urlencoded",
    "Accept": "*/*",
    "User-Agent": "TwilioProxy/1.1",
    "X-Home-Region": "us1",
}


@dataclass(frozen=True)
class Request:
    path: str
    form: bytes | None = None  # None is a GET
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Run:
    waits: list[float]  # for each answer, in seconds
    seconds: float
    cpu_seconds: float

    @property
    def cpu_ms(self) -> float:
        """The servers' CPU time for one request."""
        return self.cpu_seconds * 1000 / len(self.waits)

    @property
    def p99_ms(self) -> float:
        return p99(self.waits) * 1000

    @property
    def per_second(self) -> float:
        return len(self.waits) / self.seconds


def p99(values: Sequence[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[-1]


def webhook(phone: str, body: str, sign: Callable[[dict[str, str]], str] | None = None) -> Request:
    """A text from a US phone, with all nineteen of the fields that Twilio sends."""
    fields = {
        **dict.fromkeys(("MessageSid", "SmsMessageSid", "SmsSid"), new_sid("SM")),
        **{end + part: value for end in ("From", "To") for part, value in _PLACE.items()},
        "AccountSid": _ACCOUNT,
        "ApiVersion": "2010-04-01",
        "SmsStatus": "received",
        "NumMedia": "0",
        "NumSegments": "1",
        "From": phone,
        "To": NUMBER,
        "Body": body,
    }
    signature = {"X-Twilio-Signature": sign(fields)} if sign else {}
    return Request("/sms", urlencode(fields).encode(), _HEADERS | signature)


def post_all(
    servers: Sequence[Server],
    conversations: Sequence[Sequence[Request]],
    *,
    clients: int = CLIENTS,
    reconnect: bool = False,
) -> Run:
    """Each client takes a conversation, and sends each request once the last is answered."""
    pids = [pid for server in servers for pid in server.pids]
    ports = cycle(server.port for server in servers)

    def converse(requests: Sequence[Request], port: int) -> list[float]:
        with closing(HTTPConnection("127.0.0.1", port, timeout=15)) as connection:
            return [_wait_for(request, connection, reconnect) for request in requests]

    conversations = sorted(conversations, key=len, reverse=True)  # so that all end together
    started, cpu_before = time.perf_counter(), cpu_seconds(pids)
    with ThreadPoolExecutor(clients) as pool:
        waits = [wait for each in pool.map(converse, conversations, ports) for wait in each]
    return Run(waits, time.perf_counter() - started, cpu_seconds(pids) - cpu_before)


def _wait_for(request: Request, connection: HTTPConnection, reconnect: bool) -> float:
    headers = request.headers | ({"Connection": "close"} if reconnect else {})
    started = time.perf_counter()
    connection.request("POST" if request.form else "GET", request.path, request.form, headers)
    response = connection.getresponse()
    response.read()
    if response.status != 200:
        raise RuntimeError(f"{request.path} was answered with {response.status}")
    return time.perf_counter() - started
