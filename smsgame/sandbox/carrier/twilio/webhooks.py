"""Twilio's side of a webhook: signed, and retried as the URL's fragment says."""

import itertools
import time
from collections.abc import Mapping, Sequence
from urllib.parse import parse_qsl, urldefrag, urlencode, urlsplit

import urllib3
from twilio import request_validator as signing
from urllib3.exceptions import ConnectTimeoutError, HTTPError

from smsgame.sandbox.carrier.twilio.account import Account

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")
MOST_RETRIES = 5
# Milliseconds to connect, to read, and for all tries together, unless the fragment says.
TIME_LIMITS = {"ct": 5000, "rt": 15_000, "tt": 15_000}


class Webhooks:
    def __init__(self, account: Account, targets: Sequence[str]) -> None:
        self.targets = list(targets)  # taken in turn, as by a load balancer
        self._account = account
        self._turns = itertools.count()
        self._pool = urllib3.PoolManager(maxsize=256, retries=False)

    def post(self, configured_url: str, fields: Mapping[str, str]) -> int:
        """The HTTP status of the last attempt, or 0 if nothing answered."""
        if not configured_url:
            return 0
        url, fragment = urldefrag(configured_url)
        overrides = dict(parse_qsl(fragment))
        retried = overrides.get("rp", "ct").split(",")
        limits = {name: int(overrides.get(name, ms)) / 1000 for name, ms in TIME_LIMITS.items()}
        status, deadline = 0, time.monotonic() + min(limits["tt"], TIME_LIMITS["tt"] / 1000)
        for _ in range(1 + min(int(overrides.get("rc", 1)), MOST_RETRIES)):
            if (left := deadline - time.monotonic()) <= 0:
                break
            timeout = urllib3.Timeout(total=left, connect=limits["ct"], read=limits["rt"])
            status, outcome = self._attempt(url, fields, timeout)
            if outcome == "2xx" or (outcome not in retried and "all" not in retried):
                break
        return status

    def close(self) -> None:
        self._pool.clear()

    def _attempt(
        self, url: str, fields: Mapping[str, str], timeout: urllib3.Timeout
    ) -> tuple[int, str]:
        """The status, and the outcome as a retry policy names it."""
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | self._sign(url, fields)
        try:
            status = self._pool.request(
                "POST",
                self._route(url),
                body=urlencode(fields),
                headers=headers,
                timeout=timeout,
                redirect=False,
            ).status
        except ConnectTimeoutError:  # a refused connection is one of these too
            return 0, "ct"
        except HTTPError:
            return 0, "rt"
        return status, f"{status // 100}xx"

    def _sign(self, url: str, fields: Mapping[str, str]) -> dict[str, str]:
        account, headers = self._account, {}
        secret, algorithm = account.token, signing.HMAC_SHA1
        if account.shared_key_prefix and url.startswith(account.shared_key_prefix):
            secret, algorithm = account.shared_key, signing.HMAC_SHA256
            headers[signing.SIGNATURE_SETTINGS_HEADER] = f"key=sandbox,algorithm={algorithm}"
        signature = signing.RequestValidator(secret).compute_signature(url, fields, algorithm)
        return headers | {signing.SIGNATURE_HEADER: signature}

    def _route(self, url: str) -> str:
        parts = urlsplit(url)
        if targets := list(self.targets):
            target = urlsplit(targets[next(self._turns) % len(targets)])
            parts = parts._replace(scheme=target.scheme, netloc=target.netloc)
        if parts.hostname not in LOOPBACK_HOSTS:
            raise ValueError(f"The sandbox posts only to loopback, not {parts.hostname}")
        return parts.geturl()
