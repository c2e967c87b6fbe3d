import pytest
from msgspec.structs import replace

from bench.bots import AnyLine, AtRandom, Attentive, Bot, Deputy, LineOne, game_lengths, win_share
from engine import bot
from engine.advice import would_block
from engine.cards import Back, Card, Kind
from engine.moves import Announcement, Ask, Search, Steal
from tests.engine.games import KILLER, knowing_the_clues, laid_out, unblocked

HERRING, BLUE = Card.RED_HERRING_RED, Card.RED_HERRING_BLUE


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


def test_it_beats_a_random_player_about_nine_times_in_ten():
    assert win_share([Deputy, AtRandom], 150) >= 0.88


def test_only_a_bot_goes_for_the_red_of_one_who_has_tried():
    state = laid_out([Card.FOUL_PLAY_BLUE], [KILLER, HERRING, BLUE], [Card.RED_HERRING_GREEN])
    view = replace(state, tried=(1,)).view(0)
    assert bot.bot_move(view) == Steal(1, Back.RED) != bot.bot_move(state.view(0))
    assert bot.best_move(view) == bot.best_move(state.view(0)) != Steal(1, Back.RED)


@pytest.mark.parametrize(("seat", "victim"), [(0, 1), (1, 2), (2, 0)])
def test_a_tie_does_not_pick_on_the_first_seat(seat, victim):
    hands = [[Card.SUSPECT_2], [Card.SUSPECT_3], [Card.SUSPECT_4]]
    hands[seat] = [Card.FOUL_PLAY_BLUE]
    assert bot.best_move(laid_out(*hands).view(seat)) == Steal(victim, Back.RED)


def test_always_sending_1_wins_at_most_a_quarter_of_solo_games_and_attention_pays():
    assert win_share([LineOne, Bot, Bot], 300) <= 0.25
    assert win_share([Attentive, Bot, Bot], 200) >= 0.28


@pytest.mark.parametrize("seats", [4, 5])
def test_people_who_pick_any_line_finish_within_40_turns_as_a_rule(seats):
    median, _ = game_lengths([AnyLine] * seats, 120)
    assert median <= 40
