"""Whole games, twice over. At every step a twin has the cards that one seat has not seen laid out
differently; whenever that seat then sees the same things, it must get the same texts at the same
moments, at a long code's rate."""

from random import Random

import pytest

from smsgame.carriers import SENT
from smsgame.table.waits import Over, Turn
from tests.conversation.party import PHONES, Party
from tests.conversation.test_secrecy import NAMES, rearranged

WATCHED = 0
LOOK_UPS = ["STATS", "TABLE", "HAND", "NOTES", "LOG", "?", "SUSPECTS"]


def connection(party):
    return party.offline.store.engine.raw_connection().driver_connection


def copy_into(twin, real):
    connection(real).backup(connection(twin))
    twin.offline.now, twin.table_id = real.offline.now, real.table_id
    twin.offline.store.__dict__.pop("_identity", None)


def sent_slowly(party):
    """Each text to the watched seat, and when it left."""
    offline, results, heard = party.offline, [], []
    while True:
        claimed = offline.service.exchange(results, most=100, rate=1)
        results = [(text, SENT) for text in claimed.texts]
        heard += [(offline.now, t.body) for t in claimed.texts if t.phone == PHONES[NAMES[WATCHED]]]
        if not results:
            if claimed.again_in is None:
                return heard
            offline.now += claimed.again_in and claimed.again_in + 0.001


def step(party, move, asks):
    offline, table = party.offline, party.table
    if move:
        offline.receive(PHONES[NAMES[table.game.mover]], move)
    else:
        offline.now = table.wait.deadline
        offline.service.sweep()
    for ask in asks:
        offline.receive(PHONES[NAMES[WATCHED]], ask)
    heard, table = sent_slowly(party), party.table
    seen = [entry.seen_by(WATCHED) for entry in table.log]
    return (table.game.view(WATCHED), [news for news in seen if news]), heard


@pytest.mark.parametrize("options", ["", "BAD", "LIVE", "QUICK"])
@pytest.mark.parametrize("seed", [1, 2])
def test_no_text_or_its_timing_depends_on_an_unseen_card(options, seed):
    settings = {"smsgame_texts_per_minute": 1000, "smsgame_quiet_hours": "off"}
    real, twin, chance = Party(**settings), Party(**settings), Random(seed)
    real.offline.service.runtime.chance.seed(seed)
    real.lobby(*NAMES, options=options).text("Ann", "DEAL")
    real.table_id = real.offline.table_of(PHONES["Ann"]).id
    steps = compared = 0
    while not isinstance((table := real.table).wait, Over):
        real.offline.now += 5
        copy_into(twin, real)

        def shuffle(table):
            table.game = rearranged(table.game, WATCHED, chance, keeping=table.game.mover)

        twin.edit(shuffle)
        move, asks = "1" if isinstance(table.wait, Turn) else None, chance.sample(LOOK_UPS, 2)
        (seen, heard), (twin_seen, twin_heard) = step(real, move, asks), step(twin, move, asks)
        steps += 1
        if seen == twin_seen:
            compared += 1
            assert heard == twin_heard
    assert compared >= steps / 2
