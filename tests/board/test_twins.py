"""Whole games, twice over, as in the twin test of texts: whenever a seat has seen the same things,
its board must be the same to the byte, and so must the version that it polls with."""

from random import Random

import pytest

from smsgame.table.waits import Over, Turn
from tests.board.club import Club
from tests.conversation.test_secrecy import NAMES, rearranged
from tests.conversation.test_twins import WATCHED, copy_into, step


@pytest.mark.parametrize("options", ["", "BAD", "LIVE", "SLEUTH"])
def test_no_board_depends_on_an_unseen_card(options):
    real, twin = (Club(smsgame_quiet_hours="off") for _ in range(2))
    link, chance = real.start(*NAMES, options=options).link(NAMES[WATCHED]), Random(1)
    steps = compared = 0

    def shuffle(table):
        table.game = rearranged(table.game, WATCHED, chance, keeping=table.game.mover)

    while not isinstance((table := real.table).wait, Over) and steps < 60:
        real.offline.now += 5
        copy_into(twin, real)
        twin.edit(shuffle)
        move = "1" if isinstance(table.wait, Turn) else None
        (seen, _), (twin_seen, _) = step(real, move, []), step(twin, move, [])
        steps += 1
        if seen == twin_seen and not real.table.game.outcome:
            compared += 1
            twin.offline.now = real.offline.now
            page, twin_page = real.get(link), twin.get(link)
            assert (page.text, page.headers) == (twin_page.text, twin_page.headers)
    assert compared >= steps / 2
