"""The board and the case file. An address is the only key to them, so it must go nowhere else."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from urllib.parse import urlsplit

from flask import Blueprint, Response, request
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

import templates
from smsgame.board import case_file, live
from smsgame.service import Service, viewing
from smsgame.service.operations.housekeeping import FINISHED_GAME_DAYS
from smsgame.service.viewing import Closed, Live
from smsgame.settings import Settings
from smsgame.web.pages import text_link
from smsgame.web.throttle import PERIOD_SECONDS, Throttle

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow, noarchive, nosnippet",
}
_FOLDER = templates.ROOT / "board"


def routes(settings: Settings, service: Service) -> Blueprint:
    blueprint = Blueprint("board", __name__, _FOLDER / "static", "/static/board")
    runtime, pages = service.runtime, _environment(settings)
    throttle = Throttle(runtime.wall)

    def serve(link: str, find: Callable[[], Live | Closed | None]) -> Response:
        with throttle.visit(link) as admitted:
            if not admitted:
                response = Response(pages.get_template("busy.html").render(), 429)
                response.headers["Retry-After"] = str(PERIOD_SECONDS)
            elif (found := find()) is None:
                gone = pages.get_template("gone.html").render(has_board=runtime.has_board)
                response = Response(gone, 404)
            elif isinstance(found, Live):
                response = _live(found, pages)
            else:
                response = _case_file(found, pages)
        response.headers.update(HEADERS)
        return response

    @blueprint.get("/board/<key>")
    def board(key: str) -> Response:
        key = _as_sent(key)
        return serve(key, lambda: viewing.board(runtime, key))

    @blueprint.get("/case/<table_id>/<seal>")
    def shared(table_id: str, seal: str) -> Response:
        seal = _as_sent(seal)
        return serve(seal, lambda: viewing.case_file(runtime, table_id, seal))

    return blueprint


def _as_sent(key: str) -> str:
    """A link that is pasted or retyped may gain a full stop, or capitals."""
    return "".join(filter(str.isalnum, key)).lower()


def _environment(settings: Settings) -> Environment:
    pages = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    site = settings.smsgame_public_url or ""
    pages.globals.update(
        site=site,
        days_kept=FINISHED_GAME_DAYS,
        root=urlsplit(site).path,
        text_link=partial(text_link, settings.number),
    )
    return pages


def _live(found: Live, pages: Environment) -> Response:
    renderer, briefing = found.renderer, found.renderer.briefing
    assert briefing is not None
    content = pages.get_template("table.html" if briefing.view else "lobby.html").render(
        board=live.board(briefing, renderer) if briefing.view else None,
        briefing=briefing,
        case=renderer.case,
    )
    # Of what is shown, and not of the table, whose every secret change it would give away.
    version = sha256(content.encode()).hexdigest()[:16]
    headers = {"ETag": f'"{version}"', "Game-Time": str(briefing.now)}
    if request.if_none_match.contains_weak(version):
        return Response(status=304, headers=headers)
    page = pages.get_template("live.html").render(
        content=Markup(content), version=version, briefing=briefing
    )
    return Response(page, headers=headers)


def _case_file(found: Closed, pages: Environment) -> Response:
    story, renderer = found.story, found.renderer
    shown = {
        "briefing": renderer.briefing,
        "case": renderer.case,
        "story": story,
        "step": case_file.step(story, request.args.get("turn", type=int), renderer),
    }
    if "alone" in request.args:
        return Response(pages.get_template("step.html").render(shown))
    page = pages.get_template("case_file.html").render(
        shown,
        file=case_file.case_file(story, found.highlights, renderer),
        share_path=found.share_path,
        is_shared=request.endpoint == "board.shared",
    )
    return Response(page)
