import os
import re
import signal
import subprocess
import sys

import pytest
import urllib3
from playwright.sync_api import expect

from bench.servers import spare_port

SMSGAME = [sys.executable, "-c", "from smsgame.cli import main; main()"]


@pytest.fixture
def demo(tmp_path):
    """The address of a running `smsgame demo`, which must leave nothing behind."""
    port = spare_port()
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


def open_table(host, options=""):
    text(host, f"NEW {options} Ann")
    return re.search(r"JOIN ([A-Z]+\d+)", inbox(host).first.inner_text())[1]


def test_three_phones_start_a_game_and_skip_to_its_deadline(page, demo):
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(demo)
    page.get_by_role("button", name="Add a phone").click()
    ann, bob, cy = page.locator(".phone").all()

    code = open_table(ann)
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
    expect(inbox(phone).filter(has_text="Hand:").first).to_be_visible()
    markup = f"<b>{'x' * 200}</b>"
    text(phone, markup)
    expect(phone.locator(".text.player p").last).to_have_text(markup)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_a_narrow_screen_keeps_skip_and_the_text_box_in_view_and_marks_new_texts(page, demo):
    page.set_viewport_size({"width": 390, "height": 664})
    page.goto(demo)
    ann, bob = page.locator(".phone").all()
    anns_tab, bobs_tab = page.locator("#tabs button").all()
    expect(ann.get_by_role("textbox")).to_be_in_viewport(ratio=1)
    code = open_table(ann)
    bobs_tab.click()
    text(bob, f"JOIN {code} Bob")
    expect(anns_tab.locator(".unread")).to_have_text("1 new")
    expect(inbox(bob).first).to_be_visible()
    expect(bobs_tab.locator(".unread")).to_be_hidden()
    anns_tab.click()
    expect(anns_tab.locator(".unread")).to_be_hidden()
    for part in (inbox(ann).last, ann.get_by_role("textbox"), page.locator("#skip")):
        expect(part).to_be_in_viewport(ratio=1)


def test_five_phones_fit_a_laptop_and_tabs_lead_to_any_more(page, demo):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(demo)
    for _ in range(3):
        page.get_by_role("button", name="Add a phone").click()
    for index in range(5):
        expect(page.locator(".phone").nth(index)).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#tabs")).to_be_hidden()
    page.get_by_role("button", name="Add a phone").click()
    page.get_by_role("button", name="Phone 1").click()
    expect(page.locator(".phone").first).to_be_in_viewport(ratio=0.99)


def test_a_lost_connection_keeps_the_text_and_is_forgotten_once_it_is_back(page, demo):
    page.goto(demo)
    phone, stopped = page.locator(".phone").first, page.get_by_text("The demo has stopped")
    page.context.set_offline(True)
    text(phone, "NEW Ann")
    expect(stopped).to_be_visible()
    expect(phone.get_by_role("alert")).to_contain_text("Not sent")
    expect(phone.get_by_role("textbox")).to_have_value("NEW Ann")

    page.context.set_offline(False)
    expect(stopped).to_be_hidden()
    phone.get_by_role("button", name="Send").click()
    expect(inbox(phone).first).to_contain_text("Table open")
    expect(phone.get_by_role("alert")).to_be_hidden()


def test_the_clock_shows_the_days_of_a_slow_game_go_by(page, demo):
    page.goto(demo)
    ann, skip = page.locator(".phone").first, page.locator("#skip")
    open_table(ann, "SLOW")
    text(ann, "BOT")
    expect(inbox(ann)).to_have_count(2)
    text(ann, "DEAL")
    expect(skip).to_have_text(re.compile(r"Skip to [A-Z][a-z]{2} \d+:\d\d[ap]m"))
    day = skip.inner_text().split()[2]
    skip.click()
    expect(page.locator("#clock")).to_contain_text(day)


def test_the_demo_leads_to_the_front_page_and_has_our_error_pages(page, demo):
    page.goto(demo)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Front page").click()
    expect(opened.value.get_by_role("link", name="Text SOLO")).to_be_visible()
    assert page.goto(f"{demo}/demo/nothing").status == 404
    expect(page.get_by_role("heading")).to_have_text("No such page")


@pytest.mark.parametrize("width", [390, 1280])
def test_a_tap_on_a_board_fills_its_own_phones_text_box_and_sends_nothing(page, demo, width):
    page.set_viewport_size({"width": width, "height": 720})
    page.goto(demo)
    ann, bob = page.locator(".place").all()
    expect(ann.get_by_role("button", name="Board")).to_be_hidden()
    open_table(ann)
    text(ann, "BOARD")
    inbox(ann).get_by_role("link").click()
    board = ann.frame_locator("iframe")
    link = board.locator("a[href^='sms:'][href$='BOT']").first
    link.click()
    expect(ann.get_by_role("textbox")).to_have_value("BOT")
    expect(ann.get_by_role("textbox")).to_be_focused()
    expect(bob.locator("input")).to_be_empty()
    expect(ann.locator(".text.player p")).to_have_text(["NEW Ann", "BOARD"])

    page.keyboard.press("Enter")
    expect(inbox(ann)).to_have_count(3)
    expect(ann.locator("iframe")).to_have_count(0 if width == 390 else 1)


def test_an_open_board_follows_the_game_and_goes_with_its_seat(page, demo):
    page.goto(demo)
    ann, bob = page.locator(".place").all()
    text(bob, f"JOIN {open_table(ann)} Bob")
    for phone in (ann, bob):
        phone.get_by_role("button", name="Board").click()
    anns_board = ann.frame_locator("iframe").locator("main")
    expect(anns_board).to_contain_text("Bob")
    expect(bob.locator("iframe")).to_be_visible()
    text(bob, "LEAVE")
    expect(inbox(bob).last).to_contain_text("Reply SURE")
    text(bob, "SURE")
    expect(bob.locator("iframe")).to_have_count(0)
    expect(anns_board).not_to_contain_text("Bob")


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
