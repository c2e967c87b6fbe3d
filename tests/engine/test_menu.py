from collections import Counter

import pytest
from msgspec.structs import replace

from engine import bot
from engine.advice import goes_for_a_solver, risk
from engine.cards import Back, Card
from engine.legal import objection_on_turn
from engine.moves import Discard, Solve, Steal
from tests.engine.games import KILLER, TRUTH, knowing_the_clues, laid_out, random_turns

HERRING, BLUE = Card.RED_HERRING_RED, Card.RED_HERRING_BLUE


def test_a_certain_solve_stands_alone():
    view = knowing_the_clues(laid_out([Card.FOUL_PLAY_BLUE, KILLER], [BLUE, HERRING])).view(0)
    assert bot.menu(view) == [Solve(KILLER, TRUTH)]


@pytest.mark.parametrize("lines", [2, 3])
def test_in_turn_or_out_it_has_the_deputys_move_and_nothing_illegal_or_risky(lines):
    for state in random_turns():
        for seat in state.in_play:
            view = state.view(seat).as_solo() if state.seed % 2 else state.view(seat)
            menu = bot.menu(view, lines)
            assert len(menu) == len(set(menu)) <= lines
            assert bot.best_move(view) in menu
            assert not any(risk(view, move) or objection_on_turn(view, move) for move in menu)
            assert menu == bot.menu(replace(view), lines)


def test_its_order_tells_neither_worth_nor_card():
    views = [state.view(seat) for state in random_turns() for seat in state.in_play]
    full = [(view, menu) for view in views if len(menu := bot.menu(view)) == 3]
    best_at = Counter(menu.index(bot.best_move(view)) for view, menu in full)
    steal_at = Counter(n for _, menu in full for n in range(3) if isinstance(menu[n], Steal))
    for places in (best_at, steal_at):
        assert all(0.25 < places[line] / places.total() < 0.42 for line in range(3))


def test_a_discard_is_offered_only_when_nothing_is_much_better():
    def discards(*hand):
        menu = bot.menu(laid_out(hand, [BLUE, Card.RED_HERRING_GREEN]).view(0))
        return [move for move in menu if isinstance(move, Discard)]

    assert discards(Card.FOUL_PLAY_BLUE, HERRING) == []
    assert discards(Card.BLOCK_GREEN, HERRING) == [Discard(HERRING)]


@pytest.mark.parametrize("lines", [2, 3])
@pytest.mark.parametrize("action", [Card.FOUL_PLAY_BLUE, Card.FAIR_PLAY_BLUE])
def test_it_offers_the_red_of_one_who_has_tried(action, lines):
    state = laid_out([action, BLUE], [KILLER, HERRING, BLUE], [Card.RED_HERRING_GREEN])
    view = replace(state, tried=(1,)).view(0)
    assert any(goes_for_a_solver(view, move) for move in bot.menu(view, lines))
    assert all(move.back is not Back.RED for move in bot.menu(state.view(0), lines))
