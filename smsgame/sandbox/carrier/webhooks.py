"""Twilio's side of a webhook: signed, and retried as the URL's fragment says."""

import itertools
from collections.abc import Mapping, Sequence
from urllib.parse import parse_qsl, urldefrag, urlencode, urlsplit

import urllib3
from urllib3.exceptions import ConnectTimeoutError, HTTPError

from smsgame.carrier.signature import Signatures

LOOPBACK_HOSTS = ("127.0.0.1", "localhost", "::1")


class Webhooks:
    def __init__(self, auth_token: str, targets: Sequence[str]) -> None:
        self.targets = list(targets)  # taken in turn, as by a load balancer
        self.timeout = 15.0
        self._signatures = Signatures(auth_token, public_url="")  # we sign whole URLs
        self._turns = itertools.count()
        self._pool = urllib3.PoolManager(maxsize=256, retries=False)

    def post(self, configured_url: str, fields: Mapping[str, str]) -> int:
        """The HTTP status of the last attempt, or 0 if nothing answered."""
        if not configured_url:
            return 0
        url, fragment = urldefrag(configured_url)
        overrides = dict(parse_qsl(fragment))
        retried = overrides.get("rp", "ct").split(",")
        for _ in range(1 + int(overrides.get("rc", 1))):
            status, outcome = self._attempt(url, fields)
            if outcome == "2xx" or (outcome not in retried and "all" not in retried):
                break
        return status

    def close(self) -> None:
        self._pool.clear()

    def _attempt(self, url: str, fields: Mapping[str, str]) -> tuple[int, str]:
        """The status, and the outcome as a retry policy names it."""
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-Twilio-Signature": self._signatures.sign(url, fields),
        }
        try:
            status = self._pool.request(
                "POST",
                self._route(url),
                body=urlencode(fields),
                headers=headers,
                timeout=self.timeout,
                redirect=False,
            ).status
        except ConnectTimeoutError:  # a refused connection is one of these too
            return 0, "ct"
        except HTTPError:
            return 0, "rt"
        return status, f"{status // 100}xx"

    def _route(self, url: str) -> str:
        parts = urlsplit(url)
        if targets := list(self.targets):
            target = urlsplit(targets[next(self._turns) % len(targets)])
            parts = parts._replace(scheme=target.scheme, netloc=target.netloc)
        if parts.hostname not in LOOPBACK_HOSTS:
            raise ValueError(f"The sandbox posts only to loopback, not {parts.hostname}")
        return parts.geturl()
