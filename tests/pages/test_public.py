import threading
from pathlib import Path

import pytest
from werkzeug.serving import make_server

from engine.cards import BACKS, CLUES, DECK, SUSPECTS, Kind
from smsgame.casefile import STARTER, load_cases
from smsgame.sandbox.offline import NUMBER, Offline
from smsgame.service.operations import housekeeping
from smsgame.settings import Settings, made_up
from smsgame.store import StoreError
from smsgame.web import create_app, rulebook

ROOT = Path(__file__).parents[2]
PAGES = ["/", "/rules", "/join/MAPLE42", "/privacy", "/terms"]
ERROR_PAGES = ["/nowhere", "/join/MAPEL42", "/sms"]


def site(world=None, **overrides):
    required = {
        "twilio_account_sid": "AC0",
        "twilio_auth_token": "token",
        "twilio_phone_number": NUMBER,
        "smsgame_public_url": "https://game.example.com",
    }
    return create_app(made_up(Settings, **required | overrides), (world or Offline()).service)


def read(app, path):
    answer = app.test_client().get(path)
    assert answer.status_code == 200
    return " ".join(answer.text.split())


@pytest.fixture(scope="module")
def url():
    server = make_server("127.0.0.1", 0, site(), threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    server.server_close()


def test_every_page_fits_a_small_phone_with_no_script_cookie_or_third_party(browser, url):
    page = browser.new_page(viewport={"width": 320, "height": 600})
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    for path in PAGES:
        assert page.goto(url + path).ok
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert page.locator("script").count() == 0
    assert f"{url}/static/site.css" in requests
    assert all(request.startswith(url) for request in requests)
    assert not complaints
    assert not page.context.cookies()
    page.close()


@pytest.mark.parametrize("path", ["/rules", *ERROR_PAGES])
def test_links_around_a_page_are_big_enough_to_tap(browser, url, path):
    page = browser.new_page(viewport={"width": 320, "height": 600})
    page.goto(url + path)
    boxes = [link.bounding_box() for link in page.locator("header a, nav a, footer a").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.close()


def test_the_line_up_puts_each_clue_over_its_trait_and_the_suspects_that_it_fits(browser, url):
    page = browser.new_page(viewport={"width": 320, "height": 600})
    page.goto(f"{url}/rules")
    for name, case in load_cases(None).items():
        page.click(f"#{name} summary")
        rows = [row.split() for row in page.locator(f"#{name} tr").all_inner_texts()]
        assert rows == [[case.names[suspect], *case.traits_of(suspect)] for suspect in SUSPECTS]
        shown = page.locator(f"#{name} .side").all_inner_texts()
        for clue in CLUES:
            [side] = [lines.splitlines() for lines in shown if case.clues[clue] in lines]
            assert side[-4:] == [case.names[suspect] for suspect in case.puzzle.fitting([clue])]
            assert side[-5] == f"so is {case.trait_of(clue)}:"
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.close()


@pytest.mark.parametrize(("path", "body"), [("/", "SOLO"), ("/join/maple42", "JOIN%20MAPLE42")])
def test_each_way_in_fills_in_the_text_beside_the_consent_wording(path, body):
    page = read(site(), path)
    assert f'href="sms:{NUMBER}?&amp;body={body}"' in page
    assert "agree to get recurring automated game messages from Good Cop" in page
    assert "Message and data rates may apply. Reply STOP to opt out, HELP for help." in page


@pytest.mark.parametrize("path", ["/terms", "/privacy"])
def test_the_pages_that_a_registration_links_to_say_what_reviewers_look_for(path):
    page = read(site(smsgame_contact="help@example.com"), path)
    assert "recur" in page.lower()
    assert "Message and data rates may apply." in page
    assert "help@example.com" in page


def test_an_invitation_looks_the_same_whether_or_not_its_code_is_live():
    world = Offline()
    code = world.text("+12025550101", "NEW Ann")[0].body.split("JOIN ")[1].split()[0]
    assert read(site(world), f"/join/{code}") == read(site(), f"/join/{code}")


@pytest.mark.parametrize("end", ["MAPLE42/", "MAPLE42.", "maple42).", "MAPLE 42", "MAPLE42./"])
def test_an_invitation_survives_the_punctuation_around_it(end):
    assert read(site(), f"/join/{end}") == read(site(), "/join/MAPLE42")


def test_a_mistyped_invitation_offers_the_likely_code():
    answer = site().test_client().get("/join/MAPEL42")
    assert answer.status_code == 404
    assert 'href="/join/MAPLE42">Did you mean MAPLE42?' in answer.text


@pytest.mark.parametrize("end", ["/", "/MAPLE", "/MAPLE42 call me", "/<b>MAPLE42", "/PRIZE99"])
def test_an_invitation_cannot_be_made_to_say_anything_else(end):
    answer = site().test_client().get(f"/join{end}")
    assert answer.status_code == 404
    assert "Ask your friend for the code" in answer.text
    assert answer.text == site().test_client().get("/join").text


def test_the_ways_in_say_that_the_game_is_free_and_will_ask_for_a_name():
    for path in ("/", "/join/MAPLE42"):
        assert "free detective card game" in read(site(), path)
    assert "then your name when the game asks" in read(site(), "/join/MAPLE42")


@pytest.mark.parametrize(
    ("method", "path", "status", "advice"),
    [
        ("GET", "/nowhere", 404, "Check it against the one that you were sent."),
        ("GET", "/static/nothing.css", 404, "No such page"),
        ("GET", "/rules?case=other", 404, "No such page"),
        ("GET", "/sms", 405, "ask for it again"),
        ("POST", "/sms", 403, "That request was refused"),
    ],
)
def test_every_refusal_is_our_own_page_and_says_what_to_do(method, path, status, advice):
    answer = site().test_client().open(path, method=method)
    assert answer.status_code == status
    assert advice in answer.text
    assert "Go to the front page" in answer.text
    assert answer.headers["Referrer-Policy"] == "no-referrer"
    assert ("POST" in answer.allow) == (status == 405)


@pytest.mark.parametrize(("kind", "status"), [(StoreError, 503), (KeyError, 500)])
def test_a_fault_of_ours_says_to_try_again_and_gives_nothing_away(kind, status, monkeypatch):
    def fail():
        raise kind("a secret")

    world = Offline()
    monkeypatch.setattr(world.store, "session", fail)
    answer = site(world).test_client().get("/healthz")
    assert answer.status_code == status
    assert "Try again shortly." in answer.text
    assert "secret" not in answer.text


@pytest.mark.parametrize("name", ["party", "pumpkin"])
def test_an_operators_own_case_is_shown_only_to_those_who_name_it(name, tmp_path):
    (tmp_path / f"{name}.toml").write_text(STARTER.read_text().replace("Birthday", "<i>"))
    app = site(Offline(smsgame_cases=tmp_path))
    assert "Carmen" not in read(app, "/rules")
    assert "Carmen" in read(app, f"/rules?case={name.upper()}")
    assert "The &lt;i&gt; Cake" in read(app, f"/rules?case={name}")
    assert app.test_client().get("/rules?case=other").status_code == 404


def test_the_rules_page_is_the_manuals_page_and_an_image_has_it():
    assert rulebook.SOURCE.samefile(ROOT / "docs" / "rules.md")
    assert "!docs/rules.md" in (ROOT / ".dockerignore").read_text().splitlines()
    page = read(site(), "/rules")
    assert "<mark>Ruling</mark> So it does in any game of five seats" in page
    assert "With the <kbd>SLEUTH</kbd> option you do the deducing" in page
    assert ".md" not in page


def test_the_rules_count_the_real_deck_and_link_to_each_section(browser, url):
    page = browser.new_page()
    page.goto(f"{url}/rules")
    rows = page.locator("#the-deck ~ table tbody tr").all()
    cells = [row.locator("td").all_inner_texts() for row in rows]
    shown = {name.lower().replace(" ", "_"): [int(n or 0) for n in ns] for name, *ns in cells}
    backs = {kind: [card.back for card in DECK if card.kind is kind] for kind in Kind}
    assert shown == {kind: [*map(of.count, BACKS), len(of)] for kind, of in backs.items()}
    links = page.locator("nav a").all()
    headings = [page.inner_text(link.get_attribute("href")) for link in links]
    assert headings == page.locator("h2").all_inner_texts()
    page.close()


def test_the_rules_credit_their_source():
    page = read(site(), "/rules")
    assert "After Dark Murder Mystery Events. We are not affiliated" in page


def test_the_privacy_page_follows_the_code(monkeypatch):
    monkeypatch.setattr(housekeeping, "FINISHED_GAME_DAYS", 11)
    assert "kept for 11 days after a game ends" in read(site(), "/privacy")


def test_the_terms_follow_the_settings():
    app = site(smsgame_operator="Q & <Co>", smsgame_quiet_hours="22-7", smsgame_countries="ca")
    for words in ("run by Q &amp; &lt;Co&gt;", "22:00 to 7:00", "AS, CA, GU, MP, PR, US, VI"):
        assert words in read(app, "/terms")
    assert "At any hour" in read(site(smsgame_quiet_hours="off"), "/terms")


def test_links_keep_the_path_that_a_proxy_serves_the_site_under():
    page = read(site(smsgame_public_url="https://example.com/game"), "/")
    assert 'href="/game/static/site.css"' in page
    assert 'href="/rules"' not in page
