"""The public pages. Playing needs none of them, and none of them reads the database."""

import re
from functools import partial
from urllib.parse import quote, urlsplit

import phonenumbers
import segno
from flask import Blueprint, Response, abort, render_template, request
from rapidfuzz import process
from rapidfuzz.distance import OSA

import templates
from smsgame.casefile import load_cases
from smsgame.casefile.lineup import line_up
from smsgame.reading.codes import WORDS
from smsgame.service.operations import housekeeping
from smsgame.service.runtime import Runtime
from smsgame.settings import Settings
from smsgame.table.model import SILENCE_LIMIT
from smsgame.table.pace import DAY
from smsgame.web.rulebook import Rulebook

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # an invitation's address holds its code
    "X-Content-Type-Options": "nosniff",
}
# A link picks up punctuation from the sentence that it was sent in.
_CODE_IN_LINK = re.compile(r"([a-z]{3,10})[ -]?([0-9]{2,6})[^a-z0-9]*")


def routes(settings: Settings, runtime: Runtime) -> Blueprint:
    folder = templates.ROOT / "pages"
    blueprint = Blueprint("pages", __name__, folder / "static", "/static", folder)
    number, cases = settings.number, runtime.cases
    book = Rulebook.load()
    # An operator's own case may name real guests, so only those who know its name can see it.
    listed = {name: case for name, case in load_cases(None).items() if cases.get(name) == case}

    @blueprint.app_context_processor  # an error page may be shown for any route
    def on_every_page() -> dict[str, object]:
        return {
            "root": urlsplit(settings.smsgame_public_url or "").path,
            "site": settings.smsgame_public_url,
            "number": phonenumbers.format_number(
                phonenumbers.parse(number), phonenumbers.PhoneNumberFormat.INTERNATIONAL
            ),
            "carrier": runtime.coverage.carrier,
            "has_board": runtime.has_board,
            "operator": settings.smsgame_operator,
            "contact": settings.smsgame_contact,
            "text_link": partial(text_link, number),
            "qr_code": lambda body: segno.make_qr(f"SMSTO:{number}:{body}").svg_data_uri(),
        }

    @blueprint.after_request
    def forbid_third_parties(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @blueprint.get("/")
    def home() -> str:
        return render_template("home.html")

    @blueprint.get("/join/")
    @blueprint.get("/join/<path:typed>")
    def join(typed: str = "") -> tuple[str, int]:
        """Checks the code's form and never looks it up, so the page cannot be used to find one."""
        if code := _code_in(typed, slips=0):
            return render_template("join.html", code=code), 200
        return render_template("mistyped.html", likely=_code_in(typed, slips=1)), 404

    @blueprint.get("/rules")
    def rules() -> str:
        name = request.args.get("case", "").lower()
        if name and name not in cases:
            abort(404)
        shown = {name: cases[name]} if name else listed
        return render_template(
            "rules.html", book=book, cases=shown, unlisted=bool(name), line_up=line_up
        )

    @blueprint.get("/privacy")
    def privacy() -> str:
        return render_template("privacy.html", kept=housekeeping, idle_days=SILENCE_LIMIT // DAY)

    @blueprint.get("/terms")
    def terms() -> str:
        countries = sorted(settings.countries())
        return render_template(
            "terms.html", quiet=settings.smsgame_quiet_hours, countries=countries
        )

    return blueprint


def text_link(number: str, body: str) -> str:
    """Opens a phone's messages app with the text typed. `?&` suits both iOS and Android."""
    return f"sms:{number}?&body={quote(body)}"


def _code_in(link_end: str, slips: int) -> str | None:
    """Made of one of our words and digits, so that a link cannot put its own words on a page."""
    found = _CODE_IN_LINK.fullmatch(link_end.lower())
    if found is None:
        return None
    nearest = process.extractOne(found[1], WORDS, scorer=OSA.distance, score_cutoff=slips)
    return f"{nearest[0].upper()}{found[2]}" if nearest else None
