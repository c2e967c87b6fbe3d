import threading

import pytest
from werkzeug.serving import make_server

from engine.cards import CLUES
from smsgame.casefile import STARTER, load_cases
from smsgame.sandbox.offline import NUMBER, Offline
from smsgame.service import housekeeping
from smsgame.settings import Settings, made_up
from smsgame.web import create_app

PAGES = ["/", "/rules", "/join/MAPLE42", "/privacy", "/terms"]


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


def test_the_line_up_puts_each_clue_over_the_suspects_that_it_fits(browser, url):
    page = browser.new_page()
    page.goto(f"{url}/rules")
    for name, case in load_cases(None).items():
        shown = page.locator(f"#{name} .side").all_inner_texts()
        for clue in CLUES:
            [side] = [lines.splitlines() for lines in shown if case.clues[clue] in lines]
            assert side[-4:] == [case.names[suspect] for suspect in case.puzzle.fitting([clue])]
    page.close()


@pytest.mark.parametrize(("path", "body"), [("/", "SOLO"), ("/join/maple42", "JOIN%20MAPLE42")])
def test_each_way_in_fills_in_the_text_beside_the_consent_wording(path, body):
    page = read(site(), path)
    assert f'href="sms:{NUMBER}?&amp;body={body}"' in page
    assert "data rates may apply. Reply STOP to opt out, HELP for help." in page


def test_an_invitation_looks_the_same_whether_or_not_its_code_is_live():
    world = Offline()
    code = world.text("+12025550101", "NEW Ann")[0].body.split("JOIN ")[1].split()[0]
    assert read(site(world), f"/join/{code}") == read(site(), f"/join/{code}")


@pytest.mark.parametrize("code", ["MAPLE", "MAPLE42 call me", "<b>MAPLE42", "PRIZE99"])
def test_an_invitation_cannot_be_made_to_say_anything_else(code):
    assert site().test_client().get(f"/join/{code}").status_code == 404


@pytest.mark.parametrize("name", ["party", "pumpkin"])
def test_an_operators_own_case_is_shown_only_to_those_who_name_it(name, tmp_path):
    (tmp_path / f"{name}.toml").write_text(STARTER.read_text().replace("Birthday", "<i>"))
    app = site(Offline(smsgame_cases=tmp_path))
    assert "Carmen" not in read(app, "/rules")
    assert "Carmen" in read(app, f"/rules?case={name.upper()}")
    assert "The &lt;i&gt; Cake" in read(app, f"/rules?case={name}")
    assert app.test_client().get("/rules?case=other").status_code == 404


def test_the_rules_credit_their_source():
    page = read(site(), "/rules")
    assert "After Dark Murder Mystery Events. We are not affiliated" in page


def test_the_privacy_page_follows_the_code(monkeypatch):
    monkeypatch.setattr(housekeeping, "FINISHED_GAME_DAYS", 11)
    assert "kept for 11 days after a game ends" in read(site(), "/privacy")


def test_the_terms_follow_the_settings():
    app = site(smsgame_operator="Q & <Co>", smsgame_quiet_hours="22-7", smsgame_countries="ca")
    for words in ("run by Q &amp; &lt;Co&gt;", "22:00 to 7:00", "CA, US"):
        assert words in read(app, "/terms")
    assert "At any hour" in read(site(smsgame_quiet_hours="off"), "/terms")


def test_links_keep_the_path_that_a_proxy_serves_the_site_under():
    page = read(site(smsgame_public_url="https://example.com/game"), "/")
    assert 'href="/game/static/site.css"' in page
    assert 'href="/rules"' not in page
