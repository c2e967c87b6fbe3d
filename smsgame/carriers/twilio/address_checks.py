"""Would a webhook from Twilio reach this server, and be believed?"""

from collections.abc import Iterator
from ipaddress import ip_address
from urllib.parse import urlsplit
from uuid import uuid4

import requests
from pydantic import ValidationError

from smsgame.carriers.twilio.signature import Signatures
from smsgame.errors import OperatorError
from smsgame.findings import Finding, ServerHealth, fail, ok, skipped
from smsgame.settings import TwilioSettings

TIMEOUT_SECONDS = 15  # as long as Twilio waits


def check_public_url(settings: TwilioSettings, instance: str | None) -> Iterator[Finding]:
    """`instance` names our database, if it could be read."""
    url = settings.smsgame_public_url
    try:
        health = _health(url)
    except OperatorError as error:
        yield fail("public URL", str(error))
        yield from skipped("signature")
        return
    if instance and health.instance and health.instance != instance:
        yield fail(
            "public URL",
            f"{url} reaches a server with another database. Correct SMSGAME_PUBLIC_URL, "
            "or run doctor in the server's folder with the server's DATABASE_URL.",
        )
    elif not health.ok:
        yield fail("public URL", health.complaint)
    elif _is_private(url) and not settings.twilio_api_url:
        yield fail(
            "public URL",
            f"Twilio cannot reach {url} from the internet. "
            "Open a tunnel, and set SMSGAME_PUBLIC_URL to its address.",
        )
    else:
        yield ok("public URL", f"{url} reaches {'this' if instance else 'an smsgame'} server.")
    yield _check_signature(settings)


def _health(url: str) -> ServerHealth:
    answer = _request("GET", f"{url}/healthz")
    if answer.is_redirect:
        raise OperatorError(
            f"{url} redirects to {answer.headers['Location']}, which breaks Twilio's signatures. "
            "Set SMSGAME_PUBLIC_URL to the site's final address."
        )
    try:
        return ServerHealth.model_validate_json(answer.content)
    except ValidationError:
        raise OperatorError(
            f"Something else answers at {url}, with HTTP {answer.status_code}. "
            "Start smsgame serve, and point your tunnel or proxy at its port."
        ) from None


def _check_signature(settings: TwilioSettings) -> Finding:
    url = settings.smsgame_public_url
    # The server ignores a sender that is not a phone number, so nobody is texted.
    fields = {
        "MessageSid": f"SM{uuid4().hex}",
        "AccountSid": settings.twilio_account_sid,
        "From": "doctor",
        "To": settings.twilio_phone_number,
        "Body": "",
    }
    signature = Signatures(settings.twilio_auth_token.get_secret_value(), url).sign("/sms", fields)
    try:
        status = _request("POST", f"{url}/sms", fields, signature).status_code
    except OperatorError as error:
        return fail("signature", str(error))
    if status == 200:
        return ok("signature", "A signed request passes.")
    if status == 403:
        return fail(
            "signature",
            "The server refused a signed request. Restart it with this TWILIO_AUTH_TOKEN "
            "and SMSGAME_PUBLIC_URL, and check that no firewall blocks POST /sms.",
        )
    return fail("signature", f"A signed request got HTTP {status}. Read the server's log.")


def _request(
    method: str, url: str, fields: dict[str, str] | None = None, signature: str = ""
) -> requests.Response:
    headers = {"X-Twilio-Signature": signature} if signature else {}
    try:
        return requests.request(
            method,
            url,
            data=fields,
            headers=headers,
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
        )
    except requests.exceptions.SSLError:
        raise OperatorError(
            f"{url} has no valid certificate. Give it one from a public authority."
        ) from None
    except requests.RequestException:
        raise OperatorError(
            f"Nothing answers at {url}. "
            "Start smsgame serve and your tunnel or proxy, or correct SMSGAME_PUBLIC_URL."
        ) from None


def _is_private(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return host == "localhost" or host.endswith((".localhost", ".local"))
