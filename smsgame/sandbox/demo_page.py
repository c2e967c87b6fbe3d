"""The demo's page of phones, and the three calls that it makes."""

from collections.abc import Iterable
from datetime import datetime
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment
from zoneinfo import ZoneInfo

from flask import Flask, Response, abort, request
from pydantic import BaseModel, Field, ValidationError

from smsgame.sandbox.carrier.phones import Text
from smsgame.sandbox.demo import Demo

PHONES_ZONE = ZoneInfo("America/New_York")  # area code 202, so the page agrees with the texts
CONTENT_POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"


class Typed(BaseModel):
    phone: str = Field(pattern=r"^\+120255501[0-9]{2}$")
    body: str = Field(max_length=1600)


def mount_page(demo: Demo) -> None:
    """Put the page in front of the server, which still answers every other path."""
    page, server = _create_page(demo), demo.app.wsgi.wsgi_app

    def route(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        app = page if path == "/" or path.startswith("/demo/") else server
        return app(environ, start_response)

    demo.app.wsgi.wsgi_app = route  # type: ignore[method-assign]


def _create_page(demo: Demo) -> Flask:
    page = Flask(__name__, static_folder=str(files("templates") / "demo"), static_url_path="/demo")
    page.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=32_000)

    @page.before_request
    def refuse_other_sites() -> None:
        # Any site open in the same browser can post to loopback. TRUSTED_HOSTS stops those that
        # point their own name at it; this stops the rest.
        if request.origin and urlsplit(request.origin).netloc != request.host:
            abort(403)

    @page.after_request
    def forbid_third_parties(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = CONTENT_POLICY
        return response

    @page.get("/")
    def index() -> Response:
        return page.send_static_file("index.html")

    @page.get("/demo/state")
    def state() -> dict[str, Any]:
        return _state(demo)

    @page.post("/demo/text")
    def text() -> Response:
        try:
            typed = Typed.model_validate(request.get_json())
        except ValidationError:
            abort(400)
        delivery = demo.carrier.text(typed.phone, typed.body)
        return Response(status=204 if delivery.acknowledged else 502)

    @page.post("/demo/skip")
    def skip() -> Response:
        demo.skip_to_next_deadline()
        return Response(status=204)

    return page


def _state(demo: Demo) -> dict[str, Any]:
    threads = demo.carrier.phones.threads()
    texts = [text for thread in threads.values() for text in thread]
    sent = sum(text.segments for text in texts if text.author == "game")
    received = sum(text.segments for text in texts if text.author == "player")
    prices = demo.settings
    deadline = demo.app.service.next_deadline()
    return {
        "run": demo.carrier.account.sid,
        "clock": _clock_time(demo.now()),
        "deadline": _clock_time(deadline) if deadline else None,
        "segments": sent,
        "cost": sent * prices.smsgame_segment_price + received * prices.smsgame_inbound_price,
        "names": {phone: demo.name_of(phone) for phone in threads},
        "threads": {phone: [_bubble(text) for text in thread] for phone, thread in threads.items()},
    }


def _bubble(text: Text) -> dict[str, Any]:
    time = _clock_time(text.at)
    return {"author": text.author, "body": text.body, "segments": text.segments, "time": time}


def _clock_time(moment: float) -> str:
    return datetime.fromtimestamp(moment, PHONES_ZONE).strftime("%I:%M%p").lstrip("0").lower()
