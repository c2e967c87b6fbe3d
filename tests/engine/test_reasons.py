import pytest
from msgspec.structs import replace

from engine import bot
from engine.cards import Back, Card, Kind
from engine.moves import Ask, Coop, Discard, Search, Solve, Steal
from engine.reasons import (
    CanSolve,
    Cleared,
    ClueNeeded,
    FreshCard,
    Holds,
    Shows,
    SuspectNeeded,
    Traced,
    TriedToSolve,
    bearing,
    why,
)
from engine.view import Mode
from tests.engine.games import INNOCENT, KILLER, TRUTH, laid_out, random_turns, unblocked

HERRING, BLUE, GREEN = Card.RED_HERRING_RED, Card.RED_HERRING_BLUE, Card.RED_HERRING_GREEN
TABLE = laid_out(
    [Card.INTERROGATE_BLUE, Card.B1, INNOCENT], [KILLER, HERRING, BLUE], [GREEN, GREEN]
)


@pytest.mark.parametrize(
    ("move", "fact", "reason"),
    [
        (Steal(1, Back.BLUE), ClueNeeded(Back.BLUE), ClueNeeded(Back.BLUE)),
        (Steal(2, Back.GREEN), Holds(2, Back.GREEN, 2), FreshCard()),
        (Steal(1, Back.RED), Holds(1, Back.RED, 2), SuspectNeeded()),
        (Search(9, INNOCENT), ClueNeeded(Back.BLUE), ClueNeeded(Back.BLUE)),
        (Ask(1), Shows(3), Shows(3)),
        (Coop(), Shows(5), Shows(5)),
        (Discard(Card.SUSPECT_1), Cleared(Card.SUSPECT_1), Cleared(Card.SUSPECT_1)),
        (Discard(KILLER), None, FreshCard()),
        (Discard(Card.B1), None, FreshCard()),
        (Solve(KILLER, TRUTH), None, CanSolve()),
    ],
)
def test_each_move_has_its_fact(move, fact, reason):
    assert (bearing(TABLE.view(0), move), why(TABLE.view(0), move)) == (fact, reason)


def test_a_look_changes_the_facts():
    view = unblocked(TABLE, Ask(1))[0].view(0)
    assert bearing(view, Steal(1, Back.RED)) == Traced(KILLER, 100)
    assert bearing(view, Steal(1, Back.BLUE)) == Holds(1, Back.BLUE, 1)
    assert bearing(view, Ask(1)) is None


def test_a_try_at_solving_is_on_the_menu_but_is_never_the_deputys_reason():
    view = replace(TABLE, tried=(1,)).view(0)
    assert bearing(view, Steal(1, Back.RED)) == TriedToSolve(1, 2)
    assert why(view, Steal(1, Back.RED)) == SuspectNeeded()


def test_a_needed_clue_is_one_that_the_player_has_not_seen():
    views = [state.view(state.mover) for state in random_turns() if state.mode is Mode.GOOD_COP]
    facts = [(view, bearing(view, move)) for view in views for move in bot.menu(view)]
    needed = [(view, fact.back) for view, fact in facts if isinstance(fact, ClueNeeded)]
    assert len(needed) > 50
    for view, back in needed:
        assert not any(c.kind is Kind.CLUE and c.back is back for c in view.notebook.clues)


def test_in_bad_cop_a_colour_is_needed_for_the_best_frame():
    view = laid_out([KILLER, Card.A1, Card.B1], [BLUE, GREEN], mode=Mode.BAD_COP).view(0)
    assert bearing(view, Steal(1, Back.BLUE)) == ClueNeeded(Back.BLUE)
    assert bearing(view, Steal(1, Back.GREEN)) == Holds(1, Back.GREEN, 1)
