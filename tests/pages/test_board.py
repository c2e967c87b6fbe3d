"""The board and the case file in a real browser, on a phone's screen."""

import pytest
from playwright.sync_api import expect

from tests.board.club import SITE, Club

POLL_MS = 5000


class Phone:
    """A browser whose every request is answered by the club, and whose clock is ours."""

    def __init__(self, page, club):
        self.page, self.club, self.connected, self.faults = page, club, True, []
        page.route("**/*", self._answer)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda it: "Security Policy" in it.text and self.faults.append(it.text))
        page.clock.install()

    def _answer(self, route, request):
        if not request.url.startswith(SITE):
            self.faults.append(request.url)
        elif self.connected:
            got = self.club.get(request.url.removeprefix(SITE), **request.headers)
            return route.fulfill(status=got.status_code, headers=dict(got.headers), body=got.data)
        return route.abort()

    def open(self, name):
        self.page.goto(SITE + self.club.link(name))
        return self.page

    def poll_until(self, locator):
        for _ in range(50):
            self.page.clock.run_for(POLL_MS)
            if locator.is_visible():
                return
        expect(locator).to_be_visible()


@pytest.fixture
def phone(browser):
    context = browser.new_context(viewport={"width": 390, "height": 844})
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    yield (phone := Phone(context.new_page(), Club()))
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
    assert phone.faults == []
    context.close()


def test_a_move_can_be_reached_by_keyboard(phone):
    phone.club.deal()
    page = phone.open("Ann")
    page.get_by_role("button", name="Foul Play").press("Enter")
    page.keyboard.press("Tab")
    focused = page.locator(":focus")
    expect(focused).to_have_accessible_name("steal Bob's blue")
    expect(focused).to_have_attribute("href", "sms:+12025550100?&body=steal%20Bob%27s%20blue")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_it_follows_a_game_from_the_lobby_to_the_case_file(phone):
    club = phone.club.lobby("Ann", "Bob")
    page = phone.open("Ann")
    club.text("Ann", "DEAL")
    phone.poll_until(page.get_by_role("heading", name="Your hand"))
    expect(page.locator("#announcer")).to_contain_text("turn")
    expect(page.get_by_text("Waiting for the deal")).to_have_count(0)
    club.service.close_table(club.offline.table_of(club.phones["Ann"]).id)
    phone.poll_until(page.get_by_role("heading", name="The final hands"))


def test_an_open_card_stays_open_when_the_table_changes(phone):
    phone.club.deal()
    page = phone.open("Bob")
    page.get_by_role("button", name="Crime Scene").click()
    page.get_by_role("dialog").get_by_text("Leave red Valet").click()
    phone.club.text("Ann", "discard herring")
    phone.poll_until(page.get_by_text("Your turn, by").first)
    expect(page.get_by_role("link", name="leave Valet")).to_have_count(9)


def test_it_says_when_it_is_out_of_touch_and_when_its_link_has_died(phone):
    phone.club.deal()
    page = phone.open("Ann")
    phone.connected = False
    phone.poll_until(page.get_by_text("Out of touch"))
    phone.connected = True
    phone.poll_until(page.locator("body:has(#offline[hidden])"))
    phone.club.link("Ann", "BOARD NEW")
    phone.poll_until(page.get_by_text("gone cold"))


def test_the_case_file_steps_through_turns_and_copies_its_summary(phone):
    phone.club.start("Ann", "Bob", "Cy").play()
    page = phone.open("Ann")
    page.get_by_role("link", name="Deal").click()
    expect(page.locator(".told")).to_contain_text("The deal.")
    page.get_by_role("link", name="Next turn").click()
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".told")).to_contain_text("Turn 2.")
    page.get_by_role("button", name="Copy this").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("Good Cop: ")
