import os
import re
import signal
import socket
import subprocess
import sys

import pytest
import urllib3
from playwright.sync_api import expect

SMSGAME = [sys.executable, "-c", "from smsgame.cli import main; main()"]


@pytest.fixture
def demo(tmp_path):
    """The address of a running `smsgame demo`, which must leave nothing behind."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    # The demo must ignore the operator's own settings, even broken ones.
    env = os.environ | {"TMPDIR": str(tmp_path), "DATABASE_URL": "nonsense"}
    command = [*SMSGAME, "demo", "--port", str(port)]
    with subprocess.Popen(command, env=env, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        try:
            url = f"http://127.0.0.1:{port}"
            assert any(url.encode() in line for line in process.stdout)
            yield url
        finally:
            process.send_signal(signal.SIGINT)
    assert not list(tmp_path.iterdir())


@pytest.fixture
def page(browser, demo):
    page = browser.new_page()
    yield page
    page.close()


def text(phone, body):
    phone.get_by_role("textbox").fill(body)
    phone.get_by_role("textbox").press("Enter")


def inbox(phone):
    return phone.locator(".text.game p")


def test_three_phones_start_a_game_and_skip_to_its_deadline(page, demo):
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(demo)
    page.get_by_role("button", name="Add a phone").click()
    ann, bob, cy = page.locator(".phone").all()

    text(ann, "NEW Ann")
    code = re.search(r"JOIN ([A-Z]+\d+)", inbox(ann).first.inner_text())[1]
    for phone, name in ((bob, "Bob"), (cy, "Cy")):
        text(phone, f"JOIN {code} {name}")
        inbox(phone).first.wait_for()
    text(ann, "DEAL")
    expect(inbox(page).filter(has_text="Your turn").first).to_be_visible()
    expect(page.locator(".text.game small").first).to_contain_text("segment")
    expect(bob.get_by_role("heading")).to_have_text("Bob (202) 555-0102")
    expect(page.locator("#cost")).not_to_have_text("$0.00")

    # The reminder, the turn limit, and perhaps a wait for Blocks on the deputy's play.
    skip = page.get_by_role("button", name="Skip to")
    for _ in range(3):
        label = skip.inner_text()
        skip.click()
        expect(page.locator("#skip")).not_to_have_text(label)
        expect(skip).to_be_enabled()
    expect(inbox(page).filter(has_text="Time ran out").first).to_be_visible()

    page.reload()
    expect(inbox(cy).first).to_be_visible()
    assert not errors
    assert all(url.startswith(demo) for url in requests)


def test_a_narrow_screen_plays_solo_and_shows_markup_as_text(page, demo):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(demo)
    phone = page.locator(".phone").first
    text(phone, "SOLO Ann")
    expect(inbox(phone).filter(has_text="Lord Plumley").first).to_be_visible()
    markup = f"<b>{'x' * 200}</b>"
    text(phone, markup)
    expect(phone.locator(".text.player p").last).to_have_text(markup)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_only_the_demos_own_page_may_use_its_phones(demo):
    def status(path, json=None, **headers):
        method = "POST" if json else "GET"
        return urllib3.request(method, demo + path, json=json, headers=headers).status

    typed = {"phone": "+12025550101", "body": "NEW Ann"}
    assert status("/demo/state", Host="elsewhere.example") == 400
    assert status("/demo/text", typed, Origin="https://elsewhere.example") == 403
    assert status("/demo/text", typed, Origin="null") == 403
    assert status("/demo/text", typed | {"phone": "Ann"}, Origin=demo) == 400
    assert status("/demo/text", typed, Origin=demo) == 204
