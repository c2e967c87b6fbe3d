"""A made-up Twilio account with one number, and perhaps a Messaging Service."""

import secrets
from typing import Any

from smsgame.sandbox.carrier.phones import PHONE_NUMBER, new_sid

Resource = dict[str, Any]  # Twilio's own JSON, as far as we read it

_SIGNING = "webhooks_setting_signing"


class Account:
    """Starts out healthy and connected. Edit a resource to break it."""

    def __init__(self, inbound_url: str, messaging_service: bool) -> None:
        self.sid = new_sid("AC")
        self.token = secrets.token_hex(16)
        self.phone_number = PHONE_NUMBER
        self.service_sid = new_sid("MG") if messaging_service else None
        self.profile: Resource = {
            "sid": self.sid,
            "owner_account_sid": self.sid,
            "status": "active",
            "type": "Full",
        }
        self.compliance_profile: Resource = {"sid": new_sid("BU"), "status": "twilio-approved"}
        self.verified_numbers: set[str] = set()  # all that it may text until that is approved
        self.advanced_opt_out = False  # the service then names the keywords that it has seen
        self.toll_free = False  # YES then undoes no STOP
        self.shared_key = secrets.token_hex(16)
        self.shared_key_prefix: str | None = None  # a Webhook Rule signs these URLs with that key
        self.number: Resource = {
            "sid": new_sid("PN"),
            "phone_number": self.phone_number,
            "capabilities": {"voice": True, "sms": True, "mms": True},
            "sms_url": "" if messaging_service else inbound_url,
            "sms_method": "POST",
            "sms_application_sid": "",
        }
        self.service: Resource = {
            "sid": self.service_sid,
            "inbound_request_url": inbound_url,
            "inbound_method": "POST",
            "use_inbound_webhook_on_number": False,
        }
        self.service_numbers = [self.number]

    def inbound_url(self) -> str:
        """Where a player's text goes; empty if nowhere."""
        in_service = self.service_sid and self.number in self.service_numbers
        if in_service and not self.service["use_inbound_webhook_on_number"]:
            return self.service["inbound_request_url"] or ""
        return "" if self.number["sms_application_sid"] else self.number["sms_url"]

    def resource(self, path: str, query: dict[str, str]) -> Resource | None:
        root = f"/2010-04-01/Accounts/{self.sid}"
        service = f"/v1/Services/{self.service_sid}"
        found = [self.number] if query.get("PhoneNumber", "") in self.phone_number else []
        rule = {
            "id": "webhooks_rule_signing",
            "matchType": "PREFIX_MATCH",
            "prefix": self.shared_key_prefix,
            "settings": [{"settingId": _SIGNING, "percentage": 100}],
        }
        resources: dict[str, Resource] = {
            f"{root}.json": self.profile,
            f"{root}/IncomingPhoneNumbers.json": {"incoming_phone_numbers": found},
            f"{root}/IncomingPhoneNumbers/{self.number['sid']}.json": self.number,
            service: self.service,
            f"{service}/PhoneNumbers": _page("phone_numbers", self.service_numbers),
            "/v1/Services": _page("services", [self.service] if self.service_sid else []),
            "/v1/CustomerProfiles": _page("results", [self.compliance_profile]),
            "/v1/Webhooks/Rules": _page("rules", [rule] if self.shared_key_prefix else []),
            f"/v1/Webhooks/Settings/{_SIGNING}": {
                "id": _SIGNING,
                "signature": {"type": "SHARED_KEY", "algorithm": "HMAC_SHA256"},
            },
        }
        return resources.get(path)


def _page(key: str, items: list[Resource]) -> Resource:
    return {key: items, "meta": {"key": key}}
