"""Asking for a link, and how long it lives."""

import logging
import re
from contextlib import ExitStack

import pytest

from smsgame.gsm import MAX_SEGMENTS, segments
from smsgame.server import THREADS
from smsgame.service.operations.restoring import restore_file
from smsgame.store.backup import copy_database
from smsgame.table.pace import DAY
from smsgame.web.throttle import AT_ONCE, VISITS_A_PERIOD, Throttle
from tests.board.club import Club, taps, words
from tests.conversation.party import PHONES


@pytest.fixture
def club():
    return Club().deal()


@pytest.mark.parametrize("text", ["BOARD", "bord", "can you send me the link to the board"])
def test_each_seat_has_one_link_of_its_own(club, text):
    link = club.link("Ann", text)
    assert re.fullmatch(r"/board/[a-z2-7]{24}", link)
    assert link == club.link("Ann") == club.service.board_path(PHONES["Ann"]) != club.link("Bob")
    assert club.get(link.replace(link[-24:], link[-24:].upper()) + ".").status_code == 200


def test_the_link_goes_alone_and_what_else_is_owed_follows_without_it(club):
    club.text("Cy", "AWAY")
    club.script("""
        Cy > BOARD
        Cy < Good Cop: your board. ... (BOARD NEW replaces it): https://game.example.com/board/...
        ~ 1s
        Cy < ... Ann's turn ...
    """)


def test_a_link_leaves_a_question_open(club):
    club.text("Ann", "steal bob")
    club.link("Ann")
    assert "You are stealing Bob's green" in club.text("Ann", "green")["Ann"][0]


@pytest.mark.parametrize("text", ["BOARD NEW", "new board", "board reset", "I need a new link"])
def test_a_link_can_be_replaced(club, text):
    old, bobs = club.link("Ann"), club.link("Bob")
    new = club.link("Ann", text)
    assert [club.get(link).status_code for link in (old, new, bobs)] == [404, 200, 200]
    assert taps(club.get(old).text) == ["BOARD"]


@pytest.mark.parametrize(
    "texts",
    [
        ["Bob LEAVE", "Bob SURE"],
        ["Bob FORGET ME", "Bob SURE"],
        ["Bob AWAY", "Ann KICK Bob", "Ann SURE"],
        ["Bob AWAY", "Di JOIN CODE Di", "Ann SURE"],
        ["Bob LEAVE", "Bob SURE", "Bob JOIN CODE Bob"],
    ],
)
def test_a_link_dies_with_its_seat(club, texts):
    link = club.link("Bob")
    for line in texts:
        club.text(*line.replace("CODE", club.code).split(" ", 1))
    assert club.get(link).status_code == 404


def test_a_guests_link_does_not_come_to_show_a_hand(club):
    club.text("Bob", "AWAY")
    club.text("Di", f"JOIN {club.code} Di")
    as_guest = club.link("Di")
    assert "Your hand" not in words(club.get(as_guest).text)
    club.text("Ann", "SURE")
    assert club.get(as_guest).status_code == 404
    assert "Your hand" in words(club.page("Di"))


def test_a_link_stays_with_its_game_and_goes_when_that_is_purged():
    club = Club().start("Ann", "Bob").play()
    first = club.link("Ann")
    shared = re.search(r"/case/\w+/\w+", club.get(first).text)[0]
    club.text("Ann", "AGAIN")
    assert club.link("Ann") != first
    assert "Case file" in words(club.get(first).text)
    club.offline.now += 8 * DAY
    club.service.purge()
    assert [club.get(link).status_code for link in (first, shared)] == [404, 404]


def test_a_restore_brings_back_no_link_that_was_replaced(tmp_path):
    database, backup = tmp_path / "game.db", tmp_path / "backup.db"
    club = Club(database_url=f"sqlite:///{database}").deal()
    leaked = club.link("Ann")
    copy_database(database, backup)
    club.link("Ann", "BOARD NEW")
    club.offline.store.close()
    restore_file(club.offline.settings, backup, database)
    assert club.get(leaked).status_code == 404
    assert "Your hand" in club.page("Ann")


def test_there_is_no_link_without_a_table():
    club = Club()
    assert club.service.board_path(PHONES["Ann"]) is None
    assert "http" not in club.text("Ann", "BOARD")["Ann"][0]
    assert club.get("/board/" + "a" * 24).status_code == 404


def test_turned_off_it_is_never_mentioned_and_board_means_table(club):
    link = club.link("Ann")
    assert "BOARD NEW" in club.get("/privacy").text
    club.service.runtime.settings = Club(smsgame_board="off").service.runtime.settings
    assert club.text("Ann", "BOARD") == club.text("Ann", "TABLE")
    assert "BOARD" not in club.text("Ann", "?")["Ann"][0] + club.get("/privacy").text
    assert club.get(link).status_code == 404
    assert club.service.board_path(PHONES["Ann"]) is None
    club.service.close_table(club.table_id)
    assert not any("BOARD" in text.body for text in club.offline.drain())


@pytest.mark.parametrize("options", ["", "BAD", "SLEUTH"])
def test_help_and_the_ending_mention_it_and_no_text_links_unasked(options):
    club = Club().start("Ann", "Bob", "Cy", "Di", "Ed", options=options)
    assert "BOARD" in club.text("Ann", "?")["Ann"][0]
    with club.play().offline.store.engine.connect() as connection:
        sent = connection.exec_driver_sql("SELECT purpose, body FROM outbox").all()
    endings = [body for purpose, body in sent if purpose == "ending"]
    assert endings
    assert all("BOARD" in body for body in endings)
    assert all(segments(body) <= MAX_SEGMENTS and "http" not in body for _, body in sent)


def test_a_link_is_not_logged_cached_indexed_referred_or_previewed(club, caplog):
    caplog.set_level(logging.DEBUG)
    link = club.link("Ann")
    page = club.get(link)
    assert link[-24:] not in caplog.text + page.text
    for response in (page, club.get("/board/nonsense")):
        assert response.headers["Cache-Control"] == "no-store"
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert "noindex" in response.headers["X-Robots-Tag"]
        assert "frame-ancestors 'self'" in response.headers["Content-Security-Policy"]
    other_game = Club().start("Cy", "Di", options="BAD pirates").page("Cy")
    assert page.text.partition("<body>")[0] == other_game.partition("<body>")[0]


def test_looking_changes_nothing(club):
    link = club.link("Ann")
    connection = club.offline.store.engine.raw_connection().driver_connection
    changes = connection.total_changes
    assert club.get(link).status_code == 200
    assert club.app.test_client().post(link).status_code == 405
    assert connection.total_changes == changes


def test_one_link_that_is_hammered_is_the_only_one_to_wait(club):
    ann, bob = club.link("Ann"), club.link("Bob")
    codes = [club.get(ann, after=0).status_code for _ in range(VISITS_A_PERIOD + 1)]
    assert codes == [200] * VISITS_A_PERIOD + [429]
    assert club.get(ann + ".", after=0).status_code == 429
    assert club.get(bob, after=0).status_code == 200
    assert club.get(ann).status_code == 200


def test_pages_never_take_every_thread():
    throttle = Throttle(lambda: 0)
    with ExitStack() as open_visits:
        admitted = [open_visits.enter_context(throttle.visit(str(n))) for n in range(THREADS)]
    assert sum(admitted) == AT_ONCE < THREADS
    with throttle.visit("another") as later:
        assert later
