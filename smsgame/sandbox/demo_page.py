"""The demo's page of phones, and the three calls that it makes."""

from datetime import datetime
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from flask import Blueprint, Response, abort, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field, ValidationError

import templates
from smsgame.sandbox.carrier.phones import Text
from smsgame.sandbox.demo import Demo

PHONES_ZONE = ZoneInfo("America/New_York")  # area code 202, so the page agrees with the texts
CONTENT_POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"


class Typed(BaseModel):
    phone: str = Field(pattern=r"^\+120255501[0-9]{2}$")
    body: str = Field(max_length=1600)


def mount_page(demo: Demo) -> None:
    """The phones take the server's `/`, and its front page moves to `/demo/front`."""
    server = demo.app.wsgi
    server.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    page = Blueprint("demo", __name__, templates.ROOT / "demo", "", url_prefix="/demo")
    front_page = server.view_functions["pages.home"]
    page.add_url_rule("/front", view_func=front_page)

    @page.before_app_request
    def show_phones_first() -> ResponseReturnValue | None:
        return page.send_static_file("index.html") if request.endpoint == "pages.home" else None

    @page.before_request
    def refuse_other_sites() -> None:
        # Any site open in the same browser can post to loopback. TRUSTED_HOSTS stops those that
        # point their own name at it; this stops the rest.
        if request.origin and urlsplit(request.origin).netloc != request.host:
            abort(403)

    @page.after_app_request
    def forbid_third_parties(response: Response) -> Response:
        if request.endpoint == "pages.home" or request.blueprint == page.name:
            response.headers["Content-Security-Policy"] = CONTENT_POLICY
        return response

    @page.get("/state")
    def state() -> dict[str, Any]:
        return _state(demo)

    @page.post("/text")
    def text() -> Response:
        try:
            typed = Typed.model_validate(request.get_json())
        except ValidationError:
            abort(400)
        delivery = demo.carrier.text(typed.phone, typed.body)
        return Response(status=204 if delivery.acknowledged else 502)

    @page.post("/skip")
    def skip() -> Response:
        demo.skip_to_next_deadline()
        return Response(status=204)

    server.register_blueprint(page)


def _state(demo: Demo) -> dict[str, Any]:
    threads = demo.carrier.phones.threads()
    texts = [text for thread in threads.values() for text in thread]
    sent = sum(text.segments for text in texts if text.author == "game")
    received = sum(text.segments for text in texts if text.author == "player")
    deadline = demo.app.service.next_deadline()
    return {
        "run": demo.carrier.account.sid,
        "clock": _clock_time(demo.now()),
        "deadline": _clock_time(deadline) if deadline else None,
        "segments": sent,
        "cost": demo.settings.dollars(sent, received),
        "names": {phone: demo.name_of(phone) for phone in threads},
        "boards": {phone: demo.app.service.board_path(phone) for phone in threads},
        "threads": {phone: [_bubble(text) for text in thread] for phone, thread in threads.items()},
    }


def _bubble(text: Text) -> dict[str, Any]:
    time = _clock_time(text.at)
    return {"author": text.author, "body": text.body, "segments": text.segments, "time": time}


def _clock_time(moment: float) -> str:
    local = datetime.fromtimestamp(moment, PHONES_ZONE)
    return f"{local:%a} {local:%-I:%M}{local.strftime('%p').lower()}"
