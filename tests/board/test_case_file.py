"""The story of a finished game."""

import re
from html import unescape

import pytest

from engine.cards import Card
from engine.case import Puzzle
from engine.events import Blocked, Ending, Outcome, Refuted, Report
from engine.moves import Announcement, Discard, Solve, Steal
from engine.notebook import DISCARDS
from smsgame.board.highlights import Miss, Stretch, highlights_of
from smsgame.board.story import Story, Turn
from smsgame.service import viewing
from smsgame.table.journal import By, Played
from tests.board.club import SITE, Club, taps, words
from tests.conversation.party import COOK, PHONES, TRUTH, VALET

NAMES = ("Ann", "Bob", "Cy", "Di")


@pytest.fixture
def club():
    return Club().start(*NAMES, seed=4)


def share_link(club, name="Ann"):
    return re.search(rf"{SITE}(/case/\w+/\w+)", club.page(name))[1]


@pytest.mark.parametrize("options", ["", "BAD"])
def test_each_turn_shows_the_hands_as_they_then_were(options):
    club, hands = Club().start(*NAMES, options=options), {}
    link = club.link("Ann")
    while not (game := club.table.game).outcome:
        hands[game.turns_played] = game.hands
        club.play(game.turns_played + 1)
    story = viewing.board(club.service.runtime, link.split("/")[-1]).story
    assert len(story.turns) == game.turns_played + 1
    assert {number: story.turns[number].hands for number in hands} == hands
    for turn in story.turns[1:]:
        shown = club.get(f"{link}?turn={turn.number}&alone").text
        assert re.match(rf"Turn {turn.number}\. ({'|'.join(NAMES)}) ", words(shown))
        assert shown.count('class="card ') == sum(map(len, turn.hands)) + 9


@pytest.mark.parametrize(
    ("turn", "shown"), [("-5", "The deal."), ("9999", "accused"), ("x", "accused")]
)
def test_a_turn_that_was_never_played_gives_the_nearest(club, turn, shown):
    assert shown in words(club.get(f"{club.play().link('Ann')}?turn={turn}&alone").text)


def test_the_shared_link_opens_only_a_finished_game_and_only_with_its_seal(club):
    link = f"/case/{club.table_id}/{club.offline.store.seal(club.table_id)}"
    assert club.get(link).status_code == 404
    assert share_link(club.play()) == link == share_link(club, "Bob")
    page = club.get(link).text
    assert "Top Detective" in page
    assert "/board/" not in page.replace("/static/board/", "")
    assert not any(phone[-7:] in page for phone in PHONES.values())
    assert taps(page) == []
    assert [club.get(link[:-1] + slip).status_code for slip in ("", "é")] == [404, 404]


def test_the_summary_spoils_nothing(club):
    page = club.play().page("Ann")
    summary = unescape(re.search(r"<pre[^>]*>(.*)</pre>", page, re.DOTALL)[1])
    case = club.offline.renderer(club.table, 0).case
    assert f"Solved in {club.table.game.turns_played} turns" in summary
    assert not any(word in summary for word in (*case.names.values(), *case.traits.values()))
    assert summary.count("🏆") == 1


def test_someone_who_is_forgotten_goes_from_a_case_file_that_has_been_read(club):
    link = share_link(club.play())
    assert "Bob" in club.get(link).text
    club.service.forget(PHONES["Bob"])
    page = club.get(link).text
    assert "Bob" not in page
    assert "Anon2" in page


@pytest.mark.parametrize("lost", ["step < 5", "step BETWEEN 5 AND 9", "true"])
def test_without_a_whole_journal_it_shows_the_final_hands(club, lost):
    with club.play().offline.store.session(writes=True) as session:
        session.connection().exec_driver_sql(f"DELETE FROM journal WHERE {lost}")
    page = words(club.get(club.link("Ann") + "?turn=3").text)
    assert "Top Detective" in page
    assert "The final hands" in page
    assert "Who knew what" not in page


@pytest.mark.parametrize("options", ["", "BAD"])
@pytest.mark.parametrize("turns", [0, 3])
def test_a_game_that_was_cut_short_has_one_too(options, turns):
    club = Club().start(*NAMES, options=options).play(turns)
    club.text("Ed", f"JOIN {club.code} Ed")
    club.service.close_table(club.table_id)
    assert f"Unsolved after {turns} turns" in words(club.page("Ed"))


def test_it_finds_the_close_calls_and_follows_the_card():
    other, solve = Card.RED_HERRING_RED, Solve(COOK, TRUTH)
    blocked = [Report(Blocked(1, Announcement.of(0, solve)))]
    moves = [
        (None, None, [], (COOK, other), (VALET,)),
        (0, solve, blocked, (COOK, other), (VALET,)),
        (1, Steal(0, COOK.back), [], (other,), (VALET, COOK)),
        (1, Discard(COOK), [], (other,), (VALET,)),
        (0, Solve(VALET, TRUTH), blocked, (other,), (VALET,)),
        (1, Solve(VALET, TRUTH), [Report(Refuted(1, TRUTH, ()))], (COOK,), ()),
    ]
    turns = [
        Turn(n, move and Played(0, seat, move, By.PLAYER), seen, hands, (), (COOK,), (TRUTH, ()))
        for n, (seat, move, seen, *hands) in enumerate(moves)
    ]
    story = Story(Puzzle(()), Outcome(Ending.TOO_FEW, None, None, COOK, TRUTH), turns)
    found = highlights_of(story)
    assert [(call.turn, call.seat, call.miss) for call in found.close_calls] == [
        (1, 0, Miss.BLOCKED),
        (2, 0, Miss.ROBBED),
        (3, 1, Miss.LET_GO),
        (4, 0, Miss.SAVED),
        (5, 1, Miss.WRONG),
        (5, 0, Miss.TOO_LATE),
    ]
    places = [Stretch(0, 0, 2), Stretch(1, 2, 3), Stretch(DISCARDS, 3, 5), Stretch(0, 5, 6)]
    assert found.journey == places
    assert [lane.stopped_at for lane in found.lanes] == [[1, 4], []]
