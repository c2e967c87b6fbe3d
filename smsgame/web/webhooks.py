"""The two routes that Twilio calls. Each refuses whatever Twilio did not sign."""

import logging
import re

from flask import Blueprint, Response, abort, request

from smsgame.carrier.signature import Signatures
from smsgame.service import Door, Incoming, Service
from smsgame.settings import Settings

_PHONE = re.compile(r"\+[1-9][0-9]{6,14}")  # not a short code, a name, or another channel
_SID = re.compile(r"[\w-]{1,64}", re.ASCII)
_NUMBER = re.compile(r"[0-9]{1,18}")
_FAILED = ("failed", "undelivered")

log = logging.getLogger("smsgame")


def routes(settings: Settings, service: Service) -> Blueprint:
    blueprint = Blueprint("webhooks", __name__)
    signatures = Signatures(
        settings.twilio_auth_token.get_secret_value(), settings.smsgame_public_url
    )
    door = Door(settings.twilio_phone_number, settings.countries())

    def signed_fields() -> dict[str, str]:
        # Behind a proxy `request.url` is not the URL that Twilio signed, so we never use it.
        fields, query = request.form.to_dict(), request.query_string.decode("latin-1")
        path = f"{request.path}?{query}" if query else request.path
        if not signatures.valid(path, fields, request.headers.get("X-Twilio-Signature")):
            log.warning("event=bad_signature advice='check SMSGAME_PUBLIC_URL and the auth token'")
            abort(403)
        return fields

    @blueprint.post("/sms")
    def sms() -> Response:
        fields = signed_fields()
        sid, phone = fields.get("MessageSid", ""), fields.get("From", "")
        if _PHONE.fullmatch(phone):
            if not _SID.fullmatch(sid):
                abort(400, "MessageSid is missing.")
            body, opt_out_type = fields.get("Body", ""), fields.get("OptOutType", "")
            service.receive(Incoming(sid, phone, body, opt_out_type), door)
        return _empty_twiml()

    @blueprint.post("/sms/status")
    def status() -> Response:
        fields, text_id = signed_fields(), request.args.get("text", "")
        # Only a failure calls for action, and it is final, so the order of callbacks is no matter.
        if fields.get("MessageStatus") in _FAILED and _NUMBER.fullmatch(text_id):
            code = fields.get("ErrorCode", "")
            service.receipt(int(text_id), int(code[:9]) if _NUMBER.fullmatch(code) else 30008)
        return _empty_twiml()

    return blueprint


def _empty_twiml() -> Response:
    return Response(b"<Response/>", content_type="text/xml")
