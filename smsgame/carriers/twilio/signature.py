"""X-Twilio-Signature: the proof that a webhook came from Twilio."""

import hmac
from collections.abc import Mapping

from twilio.request_validator import RequestValidator

# Twilio signs with SHA-256 only by such a key, whose secret we are not given.
SHARED_KEY_ADVICE = (
    "A Webhook Rule has Twilio sign with a shared key (as SHA-256 does), and the server checks "
    "only the auth token: give this address a rule whose Setting has no signature."
)


class _Validator(RequestValidator):  # type: ignore[misc]
    def get_values(self, param_dict: Mapping[str, str], param_name: str) -> list[str]:
        """The SDK's own raises and catches two errors a field before it tries a plain dict."""
        return [param_dict[param_name]]


class Signatures:
    """Works from the configured public URL: behind a proxy, the request's own URL differs."""

    def __init__(self, auth_token: str, public_url: str) -> None:
        self._validator = _Validator(auth_token)
        self._public_url = public_url

    def sign(self, path_and_query: str, fields: Mapping[str, str]) -> str:
        return str(self._validator.compute_signature(self._public_url + path_and_query, fields))

    def valid(self, path_and_query: str, fields: Mapping[str, str], signature: str | None) -> bool:
        if not signature or not signature.isascii():
            return False
        if hmac.compare_digest(self.sign(path_and_query, fields), signature):
            return True
        # Twilio sometimes signs with the port added or taken away. The SDK tries both, slowly.
        return bool(self._validator.validate(self._public_url + path_and_query, fields, signature))
