"""The SDK's client, with the time-out, the silence and the single error type that it lacks."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from requests import ReadTimeout, RequestException
from twilio.base.exceptions import TwilioException, TwilioRestException, TwilioServiceException
from twilio.base.version import Version
from twilio.http.http_client import TwilioHttpClient
from twilio.rest import Client

from smsgame.carriers.twilio.failures import NO_ANSWER, TIMED_OUT, CallError
from smsgame.settings import TwilioSettings

TIMEOUT_SECONDS = 10.0

# At INFO the SDK logs every call, phone numbers included.
logging.getLogger("twilio.http_client").setLevel(logging.WARNING)


def new_client(settings: TwilioSettings) -> Client:
    """A client for one thread: the SDK does not promise that one can be shared."""
    http = TwilioHttpClient(timeout=TIMEOUT_SECONDS)
    token = settings.twilio_auth_token.get_secret_value()
    client = Client(settings.twilio_account_sid, token, http_client=http)
    if settings.twilio_api_url:
        # Every call passes through this, whichever of Twilio's many hosts it is meant for.
        client.get_hostname = partial(_divert, settings.twilio_api_url)
    else:
        found = http.session.merge_environment_settings(client.api.base_url, {}, None, None, None)
        http.session.proxies, http.session.verify = found["proxies"], found["verify"]
    http.session.trust_env = False  # or requests searches the environment again on every call
    return client


def _divert(base_url: str, url: str) -> str:
    return base_url + re.sub(r"^https?://[^/]+", "", url)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn each way that an SDK call can fail into a CallError."""
    try:
        yield
    except (TwilioRestException, TwilioServiceException) as error:
        raise _refusal(error) from None
    except TwilioException as error:
        # A failed listing carries the raw response instead of a code.
        if len(error.args) == 2:
            raise _refusal(Version.exception("GET", "", error.args[1], "")) from None
        raise CallError(NO_ANSWER) from None
    except ReadTimeout:
        raise CallError(TIMED_OUT) from None
    except (RequestException, ValueError):  # ValueError: the answer was not JSON
        raise CallError(NO_ANSWER) from None


def _refusal(error: TwilioRestException | TwilioServiceException) -> CallError:
    return CallError(int(error.code or error.status), int(error.status))
