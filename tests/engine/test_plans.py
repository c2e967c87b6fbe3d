from msgspec.structs import replace

from bench.bots import planning
from engine import bot
from engine.cards import Back, Card
from engine.moves import Coop, Discard, Search, Steal
from engine.notebook import Notebook
from tests.engine.games import KILLER, knowing_the_clues, laid_out, unblocked

HERRING, BLUE, GREEN = Card.RED_HERRING_RED, Card.RED_HERRING_BLUE, Card.RED_HERRING_GREEN
FOUL = Card.FOUL_PLAY_BLUE


def worse(then, now, plan):
    return bot.plainly_worse(now.view(0), plan, bot.regret(then.view(0), plan))


def test_a_plan_is_worse_when_the_sought_card_has_left():
    then = laid_out([Card.FULL_COOPERATION, FOUL], [KILLER, BLUE], [FOUL, GREEN])
    then, _ = unblocked(knowing_the_clues(then), Coop())
    now, _ = unblocked(replace(then, mover=2), Steal(1, Back.RED))
    now = replace(now, hands=(now.hands[0], (BLUE, HERRING), now.hands[2]))
    assert worse(then, now, Steal(1, Back.RED))


def test_a_plan_is_worse_when_its_colour_is_no_longer_needed():
    then = laid_out([Card.CRIME_SCENE_RED, HERRING], [GREEN, GREEN, BLUE])
    now = replace(then, notebooks=(Notebook((Card.C1,)), then.notebooks[1]))
    assert then.scene[8].back is Back.BLUE
    assert worse(then, now, Search(9, HERRING))


def test_a_plan_survives_the_loss_of_an_unrelated_card():
    then = laid_out([FOUL, HERRING], [BLUE, BLUE], [FOUL, GREEN])
    now, _ = unblocked(replace(then, mover=2), Steal(0, Back.RED))
    assert not worse(then, now, Steal(1, Back.BLUE))


def test_a_plan_that_was_always_poor_is_the_players_own_affair():
    state = laid_out([FOUL, Card.BLOCK_GREEN], [BLUE, BLUE])
    assert bot.plainly_worse(state.view(0), Discard(Card.BLOCK_GREEN), 0)
    assert not worse(state, state, Discard(Card.BLOCK_GREEN))


def test_a_plan_is_worse_once_a_solve_is_certain():
    then = laid_out([FOUL, KILLER], [BLUE, BLUE])
    assert worse(then, knowing_the_clues(then), Steal(1, Back.BLUE))


def test_few_legal_plans_are_dropped():
    _, fates = planning(4, 40)
    assert fates["worse"] < 0.08
    assert fates["worse"] + fates["illegal"] < 0.25
