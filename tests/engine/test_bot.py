import pytest
from msgspec.structs import replace

from bench.bots import game_lengths, win_share
from engine import bot
from engine.advice import risk, would_block
from engine.cards import Back, Card, Kind
from engine.moves import Announcement, Ask, Discard, Search, Solve, Steal
from engine.notebook import Notebook
from engine.view import Mode, Phase
from tests.engine.games import KILLER, TRUTH, laid_out, random_game, unblocked

HERRING, BLUE = Card.RED_HERRING_RED, Card.RED_HERRING_BLUE


def knowing_the_clues(state):
    return replace(state, notebooks=(Notebook(TRUTH), *state.notebooks[1:]))


def test_a_certain_solve_comes_first():
    view = knowing_the_clues(laid_out([HERRING, KILLER], [BLUE])).view(0)
    assert bot.menu(view) == [Solve(KILLER, TRUTH), Discard(HERRING)]


def test_it_remembers_a_card_and_follows_it_by_its_back():
    state = laid_out(
        [Card.INTERROGATE_BLUE, Card.FOUL_PLAY_BLUE],
        [KILLER, BLUE],
        [Card.FOUL_PLAY_GREEN, Card.RED_HERRING_GREEN],
        [HERRING, Card.SUSPECT_5],
    )
    state, _ = unblocked(knowing_the_clues(state), Ask(1))
    state = replace(state, mover=2)
    state, _ = unblocked(state, Steal(1, Back.RED))
    assert state.notebooks[0].best_guess(KILLER).place == 2
    assert bot.best_move(state.view(0)) == Steal(2, Back.RED)


def test_it_goes_back_for_the_killer_that_it_left_at_a_spot():
    state = laid_out([Card.CRIME_SCENE_RED, Card.CRIME_SCENE_BLUE, KILLER, HERRING], [BLUE])
    state, _ = unblocked(knowing_the_clues(state), Search(7, KILLER))
    assert bot.best_move(state.view(0)).spot == 7


@pytest.mark.parametrize(
    ("play", "blocks"),
    [
        (Announcement(0, Kind.SUSPECT), True),
        (Announcement(0, Kind.FOUL_PLAY, 1, Back.GREEN), True),
        (Announcement(0, Kind.FOUL_PLAY, 1, Back.BLUE), False),
        (Announcement(0, Kind.FOUL_PLAY, 2, Back.GREEN), False),
        (Announcement(0, Kind.FAIR_PLAY, 1, Back.GREEN), False),
        (Announcement(0, Kind.CRIME_SCENE, spot=1), False),
    ],
)
def test_it_saves_a_block_for_a_solve_or_a_steal_that_matters(play, blocks):
    state = laid_out([HERRING], [Card.BLOCK_PURPLE, Card.B1, BLUE], [Card.RED_HERRING_GREEN])
    assert would_block(state.view(1), play) is blocks


def test_a_menu_has_up_to_three_different_moves_and_none_that_needs_confirming():
    for state, *_ in (step for seed in range(8) for step in random_game(seed)):
        if state.phase is Phase.TURN:
            view = state.view(state.mover)
            menu = bot.menu(view)
            assert 1 <= len(menu) == len(set(menu)) <= 3
            assert not any(risk(view, move) for move in menu)


def test_it_beats_a_random_player_nine_times_in_ten():
    assert win_share(Mode.GOOD_COP, 150) >= 0.9


def test_four_bots_finish_within_36_turns_as_a_rule():
    median, _ = game_lengths(Mode.GOOD_COP, 4, 150)
    assert median <= 36
