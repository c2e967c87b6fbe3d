"""The board of a game in play."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from engine.cards import Card
from engine.legal import turn_moves
from engine.moves import Solve
from engine.notebook import Notebook
from smsgame.store import reports
from smsgame.table.waits import Over
from tests.board.club import Club, taps, words
from tests.conversation.party import HANDS, TRUTH
from tests.conversation.test_secrecy import rearranged
from tests.conversation.test_twins import copy_into

TWINS = [Card.RED_HERRING_GREEN, Card.RED_HERRING_BLUE, Card.INTERROGATE_BLUE]
TWINS += [Card.FULL_COOPERATION, Card.CRIME_SCENE_GREEN, Card.CRIME_SCENE_PURPLE]


def section(page, name):
    return words(re.search(rf'<section id="{name}".*?</section>', page, re.DOTALL)[0])


def test_it_shows_the_table_as_one_seat_knows_it():
    club = Club().deal(seen={"Ann": TRUTH[:1]})
    club.text("Ann", "search 1 leave Cook")
    club.wait(300)
    page = club.page("Ann")
    assert "Bob's turn until" in section(page, "status")
    assert "Bob playing blue blue green purple red" in section(page, "table")
    assert "Spot 1 red last seen: Cook" in section(page, "table")
    assert "The killer wore gloves, so is chilly" in section(page, "clues")
    assert "Card at spot 1" in section(page, "line-up")
    assert section(page, "line-up").count("cleared") == 4
    assert "from spot 1, left Cook" in section(page, "latest")
    assert "Cook" not in section(club.page("Cy"), "table") + section(club.page("Cy"), "latest")


@pytest.mark.parametrize(
    ("options", "hand"),
    [("", HANDS["Ann"]), ("", TWINS), ("BAD", [*HANDS["Ann"][1:], Card.A1, Card.B2, Card.C1])],
)
def test_the_taps_make_every_legal_move_and_no_other(options, hand):
    club, copy = Club().deal(options, {"Ann": TRUTH}, **HANDS | {"Ann": hand}), Club()
    club.text("Bob", "GUARD ALL")
    made = set()
    for text in set(taps(club.page("Ann"))) - {"BOARD NEW"}:
        copy_into(copy, club)
        copy.text("Ann", text)
        if copy.table.game == club.table.game:
            copy.text("Ann", "SURE")  # that they mean to part with the killer
        with copy.offline.store.session() as session:
            move = reports.journal(session, copy.table_id)[1].move
        made.add(replace(move, clues=()) if isinstance(move, Solve) else move)
    assert made == set(turn_moves(club.table.view(0)))


def test_it_offers_only_the_answers_that_a_seat_can_give():
    club = Club().deal()
    club.text("Ann", "steal bob green")
    assert taps(club.page("Bob"))[:2] == ["BLOCK", "PASS"]
    assert "BLOCK" not in taps(club.page("Cy"))
    assert taps(club.page("Ann")) == ["BOARD NEW"]


def test_it_follows_a_wrong_solve_through_the_verdict():
    club = Club().deal("LIVE")
    club.text("Di", f"JOIN {club.code} Di")
    for text in ("solve Cook", "2", "2", "2", "SURE"):
        club.text("Ann", text)
    club.text("Bob", "PASS")
    club.text("Cy", "PASS")
    assert taps(club.page("Bob"))[:2] == ["DOUBT", "AGREE"]
    assert "Ann accused Cook" in section(club.page("Di"), "latest")
    club.text("Bob", "DOUBT")
    assert "You're out" in section(club.page("Ann"), "status")
    assert "Ann out" in section(club.page("Di"), "table")


def test_a_paused_game_offers_no_move_and_a_solo_game_no_clock():
    club = Club().deal()
    club.text("Di", f"JOIN {club.code} Di")
    club.text("Bob", "PAUSE")
    assert taps(club.page("Ann")) == ["BOARD NEW"]
    assert "Bob paused the game" in section(club.page("Di"), "status")
    club.text("Ed", "SOLO Ed")
    assert section(club.page("Ed"), "status").startswith("Your turn. ")


def test_a_sleuths_board_narrows_nothing():
    def line_up(seen):
        club = Club().deal("SLEUTH", {"Ann": seen})
        page = club.page("Ann")
        assert "so is" not in words(page)
        return [section(page, name) for name in ("line-up", "table", "hand")]

    assert line_up(TRUTH) == line_up(())


@pytest.mark.parametrize("options", ["", "BAD", "SLEUTH LIVE"])
def test_a_guest_sees_only_what_is_public(options):
    club, twin, chance = Club().start("Ann", "Bob", "Cy", options=options), Club(), Random(1)
    club.text("Di", f"JOIN {club.code} Di")

    def hide_everything(table):
        blank = replace(table.game, notebooks=(Notebook(),) * 4)
        table.game = replace(rearranged(blank, 3, chance), notebooks=(Notebook(),) * 3)
        table.log = [replace(entry, secret=None) for entry in table.log]

    for turn in range(1, 9):
        page = club.play(turn).page("Di")
        assert not isinstance(club.table.wait, Over)
        copy_into(twin, club)
        twin.edit(hide_everything)
        assert twin.table.game.hands != club.table.game.hands
        assert twin.page("Di") == page
        assert taps(page) == []


def test_a_poll_is_told_of_a_change_only_if_its_reader_can_see_it():
    club = Club().deal()
    link = club.link("Cy")
    known = {"If-None-Match": club.get(link).headers["ETag"]}
    club.text("Bob", "steal ann red")
    assert club.table.seats[1].plan
    assert club.get(link, **known).status_code == 304
    club.text("Ann", "discard herring")
    assert club.get(link, **known).status_code == 200


def test_a_lobby_lets_only_its_host_deal():
    club = Club().lobby("Ann", "Bob")
    assert taps(club.page("Ann")) == ["DEAL", "BOT"]
    assert taps(club.page("Bob")) == []
    assert f"JOIN {club.code}" in words(club.page("Bob"))


def test_names_stay_text_on_every_page():
    club = Club().start("Ann", "Bob")
    club.edit(lambda table: setattr(table.seats[1], "name", '<i x="'))
    pages = [club.page("Ann")]
    club.service.close_table(club.table_id)
    for page in (*pages, club.page("Ann")):
        assert "&lt;i x=&#34;" in page
        assert "<i x" not in page
