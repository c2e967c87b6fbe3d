"""The two routes that Twilio calls. Each refuses whatever Twilio did not sign."""

import re
from functools import partial

from twilio.request_validator import SIGNATURE_HEADER, SIGNATURE_SETTINGS_HEADER
from werkzeug import Request, Response
from werkzeug.exceptions import abort

from smsgame.carriers import Incoming, Listener
from smsgame.carriers.kit import Heard, Route
from smsgame.carriers.twilio.failures import fate_of
from smsgame.carriers.twilio.senders import phone_of
from smsgame.carriers.twilio.signature import SHARED_KEY_ADVICE, Signatures
from smsgame.keywords import Keyword
from smsgame.logs import log
from smsgame.settings import TwilioSettings

_SID = re.compile(r"[\w-]{1,64}", re.ASCII)
_NUMBER = re.compile(r"[0-9]{1,18}")
_FAILED = ("failed", "undelivered")
_NO_REASON_GIVEN = 30008
_EMPTY_TWIML = Response(b"<Response/>", content_type="text/xml")


def routes(settings: TwilioSettings, listener: Listener) -> dict[str, Route]:
    signatures = Signatures(
        settings.twilio_auth_token.get_secret_value(), settings.smsgame_public_url
    )

    def signed_fields(request: Request) -> dict[str, str]:
        # Behind a proxy `request.url` is not the URL that Twilio signed, so we never use it.
        fields, query = request.form.to_dict(), request.query_string.decode("latin-1")
        path = f"{request.path}?{query}" if query else request.path
        if not signatures.valid(path, fields, request.headers.get(SIGNATURE_HEADER)):
            advice = "check SMSGAME_PUBLIC_URL and the auth token"
            if SIGNATURE_SETTINGS_HEADER in request.headers:
                advice = SHARED_KEY_ADVICE
            log.warning("event=bad_signature advice=%r", advice)
            abort(403)
        return fields

    def sms(request: Request) -> Heard:
        fields = signed_fields(request)
        if phone := phone_of(fields.get("From", "")):
            sid = fields.get("MessageSid", "")
            if not _SID.fullmatch(sid):
                abort(400, "MessageSid is missing.")
            # Sent only by a Messaging Service with Advanced Opt-Out.
            keyword = Keyword.__members__.get(fields.get("OptOutType", ""))
            text = Incoming(sid, phone, fields.get("Body", ""), keyword)
            return Heard(_EMPTY_TWIML, partial(listener.receive, text))
        return Heard(_EMPTY_TWIML)

    def status(request: Request) -> Heard:
        fields, text_id = signed_fields(request), request.args.get("text", "")
        # Only a failure calls for action, and it is final, so the order of callbacks is no matter.
        if fields.get("MessageStatus") in _FAILED and _NUMBER.fullmatch(text_id):
            code = fields.get("ErrorCode", "")
            fate = fate_of(int(code[:9]) if _NUMBER.fullmatch(code) else _NO_REASON_GIVEN)
            return Heard(_EMPTY_TWIML, partial(listener.learn_fate, int(text_id), fate))
        return Heard(_EMPTY_TWIML)

    return {"/sms": sms, "/sms/status": status}
