"""Phones that say anything, in any order, while time passes."""

import logging
from random import Random

import pytest

from smsgame.gsm import MAX_SEGMENTS, outside_gsm, segments
from tests.conversation.party import PHONES, Party

VERBS = ["steal", "swap", "search", "ask", "coop", "discard", "solve", "play", "block", "kick", ""]
PARTS = [*PHONES, "robo", "red", "green", "blue", "purple", "cook", "valet", "herring", "clue", "4"]
WHOLE = [
    *["1"] * 14, *["JOIN CODE {name}", "DEAL", "SURE", "2", "PASS", "BLOCK"] * 3,
    "NEW {name}", "NEW {name} BAD LIVE", "NEW {name} SLOW QUICK", "SOLO {name}", "SOLO {name} BAD", "AGAIN", "BOT",
    "3", "UNDO", "AGREE", "DOUBT", "HAND", "TABLE", "NOTES", "SUSPECTS", "LOG", "RULES", "?", "STATS",
    "GUARD ALL", "GUARD AUTO", "QUIET 9-20", "ZONE Tokyo", "NAME Maximilienne", "AWAY", "LEAVE",
    "FORGET ME", "PAUSE", "RESUME", "RESUME", "STOP", "START", "START", "START", "", "no", "hi",
    "NEW {name} SLEUTH", "SOLO {name} SLEUTH", "SUSPECT Cook", "SUSPECT Nanny", "HINT", "NUDGE", "STORY",
    "SCORE", "lol", "gg", "I'll get you for that", "SLEUTH", "BAD", "GOOD", "LIVE", "DAY", "PUMPKIN",
    "AGAIN", "AGAIN", "JOIN CODE {name}", "SURE", "SOLVE", "stop texting me", "START", "STATUS",
]  # fmt: skip


def monkey_around(seed, steps):
    chance, party, heard = Random(seed), Party(smsgame_texts_per_minute=1000), []
    names = list(PHONES)[: chance.randint(2, 6)]
    for _ in range(steps):
        name = chance.choice(names)
        if chance.random() < 0.12:
            inbox = party.wait(chance.choice([20, 300, 300, 3000, 40_000]))
        else:
            move = " ".join([chance.choice(VERBS), *chance.sample(PARTS, chance.randrange(4))])
            text = move if chance.random() < 0.3 else chance.choice(WHOLE).format(name=name)
            inbox = party.text(name, text.replace("CODE", party.code or "MAPLE42"))
            for first, *more in inbox.values():
                introductions = ("then SOLVE" in first) + ("SUSPECT and a name, get" in first)
                assert len(more) <= introductions, (text, inbox)
        heard += [body for bodies in inbox.values() for body in bodies]
    return heard


@pytest.mark.parametrize("seed", range(6))
def test_nothing_raises_and_each_step_sends_a_phone_one_short_text_at_most(seed, caplog):
    heard = monkey_around(seed, 600)
    assert [record.message for record in caplog.records if record.levelno >= logging.ERROR] == []
    assert any("Your turn" in body for body in heard)
    for body in heard:
        assert 0 < segments(body) <= MAX_SEGMENTS, body
        assert body.strip(), "an empty text"
        assert not outside_gsm(body)
