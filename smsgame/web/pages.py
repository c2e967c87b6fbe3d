"""The public pages. Playing needs none of them, and none of them reads the database."""

from collections import Counter
from urllib.parse import quote, urlsplit

import phonenumbers
import segno
from flask import Blueprint, Response, abort, render_template, request

import templates
from engine.cards import BACKS, DECK, Kind
from engine.case import Case
from smsgame.casefile import DEFAULT_CASE, load_cases
from smsgame.casefile.lineup import line_up
from smsgame.service import housekeeping
from smsgame.settings import Settings
from smsgame.table.model import SILENCE_LIMIT
from smsgame.table.pace import DAY
from smsgame.talk.codes import find_code

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # an invitation's address holds its code
    "X-Content-Type-Options": "nosniff",
}


def routes(settings: Settings, cases: dict[str, Case]) -> Blueprint:
    folder = templates.ROOT / "pages"
    blueprint = Blueprint("pages", __name__, folder / "static", "/static", folder)
    number = settings.twilio_phone_number
    # An operator's own case may name real guests, so only those who know its name can see it.
    listed = {name: case for name, case in load_cases(None).items() if cases.get(name) == case}

    @blueprint.context_processor
    def on_every_page() -> dict[str, object]:
        return {
            "root": urlsplit(settings.smsgame_public_url).path,
            "site": settings.smsgame_public_url,
            "number": phonenumbers.format_number(
                phonenumbers.parse(number), phonenumbers.PhoneNumberFormat.INTERNATIONAL
            ),
            "operator": settings.smsgame_operator,
            "contact": settings.smsgame_contact,
            "text_link": lambda body: f"sms:{number}?&body={quote(body)}",  # suits iOS and Android
            "qr_code": lambda body: segno.make_qr(f"SMSTO:{number}:{body}").svg_data_uri(),
        }

    @blueprint.after_request
    def forbid_third_parties(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @blueprint.get("/")
    def home() -> str:
        return render_template("home.html")

    @blueprint.get("/join/<code>")
    def join(code: str) -> str:
        """Checks the code's form and never looks it up, so the page cannot be used to find one."""
        found = find_code(code)
        if found is None or found[0] != code.upper():
            abort(404)
        return render_template("join.html", code=found[0])

    @blueprint.get("/rules")
    def rules() -> str:
        name = request.args.get("case", "").lower()
        if name and name not in cases:
            abort(404)
        shown = {name: cases[name]} if name else listed
        return render_template(
            "rules.html",
            cases=sorted(shown.items(), key=lambda named: named[0] != DEFAULT_CASE),
            unlisted=bool(name),
            line_up=line_up,
            backs=BACKS,
            deck={kind: Counter(c.back for c in DECK if c.kind is kind) for kind in Kind},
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
