"""Is the phone ready to carry the game, and does the server think so?"""

import time
from collections.abc import Iterator

import urllib3
from pydantic import ValidationError
from urllib3.exceptions import HTTPError

from smsgame.carriers.android.failures import GatewayError, Trouble, advice
from smsgame.carriers.android.gateway import FIFO, TIMEOUT_SECONDS, Gateway, Health
from smsgame.findings import Finding, ServerHealth, fail, note, ok, skipped
from smsgame.settings import AndroidSettings

MOST_SKEW_SECONDS = 10


def check_phone(settings: AndroidSettings) -> Iterator[Finding]:
    gateway = Gateway(settings)
    try:
        health = gateway.health()
    except GatewayError as error:
        yield fail("address", str(error))
        yield from skipped("app version", "battery", "credentials", "order", "clock")
        return
    yield ok("address", f"The app answers at {settings.android_gateway_url}.")
    if health.is_recent:
        yield ok("app version", f"{health.version} is recent enough.")
    else:
        yield fail("app version", f"It is {health.version}. {advice(Trouble.OLD_APP)}")
    yield _check_battery(health)
    if health.trouble is Trouble.UNWELL:
        yield fail("app", advice(Trouble.UNWELL))
    try:
        order = gateway.order()
    except GatewayError as error:
        yield fail("credentials", str(error))
        yield from skipped("order", "clock")
        return
    yield ok("credentials", "The app accepts them.")
    if order == FIFO:
        yield ok("order", "Texts leave first in, first out.")
    else:
        yield fail("order", "The app sends the newest text first. Run smsgame connect.")
    yield _check_clock(gateway)


def check_server(settings: AndroidSettings, instance: str | None) -> Finding:
    """Only the server knows whether texts are stuck."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    url = f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"
    try:
        answer = urllib3.request("GET", f"{url}/healthz", timeout=TIMEOUT_SECONDS, retries=False)
        health = ServerHealth.model_validate_json(answer.data)
    except HTTPError:
        return fail("server", f"Nothing answers at {url}. Start smsgame serve.")
    except ValidationError:
        return fail("server", f"Something else answers at {url}. Set PORT to a free port.")
    if instance and health.instance != instance:
        return fail(
            "server",
            f"The server at {url} has another database. "
            "Run doctor in the server's folder with the server's DATABASE_URL.",
        )
    return ok("server", f"Healthy, at {url}.") if health.ok else fail("server", health.complaint)


def _check_battery(health: Health) -> Finding:
    if health.trouble is Trouble.FLAT:
        return fail("battery", advice(Trouble.FLAT))
    if health.battery is None:
        return note("battery", "The app does not report it. Keep the phone charging.")
    if health.unplugged:
        return note("battery", f"{health.battery:.0f}%, and games stop under 10%. Plug it in.")
    return ok("battery", f"{health.battery:.0f}%.")


def _check_clock(gateway: Gateway) -> Finding:
    now = time.time()
    try:
        phone_time = gateway.inbox(now, now + 1, 1).phone_time
    except GatewayError as error:
        return fail("clock", str(error))
    fix = "Have both set their date and time automatically."
    if phone_time is None:
        return note("clock", f"The phone does not tell its time, to compare with ours. {fix}")
    if abs(ahead := phone_time - now) <= MOST_SKEW_SECONDS:
        return ok("clock", "The phone and this machine agree.")
    return fail(
        "clock",
        f"The phone is {abs(ahead):.0f} s {'ahead of' if ahead > 0 else 'behind'} this machine, "
        f"so a late move could pass for a prompt one. {fix}",
    )
