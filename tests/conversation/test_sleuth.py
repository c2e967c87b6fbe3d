"""At a sleuths' table, nothing that we send does the deducing."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.cards import SUSPECTS
from engine.case import Puzzle
from smsgame.table.waits import Turn
from tests.conversation.party import COOK, HANDS, NANNY, PHONES, TRUTH, Party
from tests.conversation.test_moves import NO_BLOCKS
from tests.conversation.test_twins import copy_into

NAMES = ["Ann", "Bob", "Cy"]
ASKS = [
    "HAND", "NOTES", "SUSPECTS", "SUSPECTS Cook", "HINT", "LOG", "TABLE", "STATUS", "STORY",
    "SOLVE", "SOLVE Cook?", "discard cook?", "discard nanny?", "swap bob red?", "UNDO", "?",
]  # fmt: skip


def with_other_answer(puzzle, turn):
    """The same clues, each now true of other suspects."""
    size = len(SUSPECTS)
    return Puzzle(tuple((mask << turn | mask >> size - turn) % 2**size for mask in puzzle.masks))


@pytest.mark.parametrize("seed", range(3))
def test_no_text_depends_on_whom_the_clues_point_to(seed):
    settings = {"smsgame_texts_per_minute": 1000, "smsgame_quiet_hours": "off"}
    real, twin, chance = Party(**settings), Party(**settings), Random(seed)
    real.offline.service.runtime.chance.seed(seed)
    real.lobby(*NAMES, options="SLEUTH QUICK").text("Ann", "DEAL")
    real.table_id = real.offline.table_of(PHONES["Ann"]).id

    def frame_another(table):
        puzzle = with_other_answer(table.game.puzzle, chance.randrange(1, len(SUSPECTS)))
        table.game = replace(table.game, puzzle=puzzle)

    while isinstance((table := real.table).wait, Turn) and table.game.turns_played < 45:
        real.offline.now += 90
        copy_into(twin, real)
        twin.edit(frame_another)
        mover = NAMES[table.game.mover]
        move = real.offline.words_for(table, table.game.mover, table.wait.menu[0])
        asks = [(chance.choice(NAMES), ask) for ask in chance.sample(ASKS, 3)]
        for name, text in [*asks, (mover, move)]:
            assert real.text(name, text) == twin.text(name, text)
        if real.table.game.turns_played == table.game.turns_played:
            real.text(mover, "SURE")
    assert any(len(book.clues) == 3 for book in real.table.game.notebooks)


def test_a_sleuth_gets_the_line_up_and_bare_clues():
    party = Party().lobby("Ann", "Bob", options="SLEUTH")
    line_up, _ = party.text("Ann", "DEAL")["Bob"]
    assert "\nCook: chilly, musical, sticky\n" in line_up
    [result] = Party().deal("SLEUTH QUICK", **NO_BLOCKS).text("Ann", "steal bob green")["Ann"][-1:]
    assert "It says the killer hummed a waltz! You drew" in result
    assert "musical" not in result


def test_a_sleuth_s_menu_and_deputy_chase_their_suspect_right_or_wrong():
    hands = NO_BLOCKS | {"Ann": [COOK, NANNY, *HANDS["Ann"][:2]], "Cy": HANDS["Cy"][:3]}
    party = Party().deal("SLEUTH QUICK", seen={"Ann": TRUTH}, **hands)
    assert "Who did it?" in party.prompt
    party.script("""
        Ann > SUSPECT Nanny
        Ann < Your money is on Nanny, ... 1 Solve: accuse Nanny...
        Ann > 1
        Ann < No move made: this menu is new. ...
        Ann > SOLVE
        Ann < Accuse Nanny, ...
        Ann > UNDO
        Ann < OK, never mind that. ...
        Ann > 1
        Ann < Accuse Nanny, ... If any part is wrong, you're out. ...
        Ann > SURE
        Ann < You accused Nanny, ... Wrong! The killer wore gloves, hummed a waltz and smelled of jam. Bob is now the host. You're out; ...
        Bob < ... Wrong, so Ann is out! The killer wore gloves, hummed a waltz and smelled of jam. You are now the host. ...
        Cy < ... Wrong, so Ann is out! ...
    """)


def test_there_is_no_sleuthing_in_bad_cop():
    Party().script("""
        Di > SOLO Di SLEUTH BAD
        Di < SLEUTH and BAD don't mix: ...
        Di > HAND
        Di < You're not in a game. ...
    """)


def test_a_phone_s_first_game_has_the_story_as_well_as_the_line_up():
    story, line_up, prompt = Party().text("Di", "SOLO Di SLEUTH")["Di"]
    assert "Lord Plumley" in story
    assert "Reply STOP" in story
    assert line_up.startswith("Cook: chilly")
    assert "Your turn" in prompt
