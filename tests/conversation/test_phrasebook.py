"""The phrasebook, the weights learned from it, and the scorer."""

import time

import pytest

from bench.reading.scoring import Verdict, trial
from smsgame.conversation.situation import Situation
from smsgame.reading import phrasebook
from smsgame.reading.labels import SMALL_TALK, Label
from smsgame.reading.model import shipped
from smsgame.reading.reader import read
from tests.conversation.party import Party


def test_the_shipped_weights_were_learned_from_this_phrasebook():
    examples = phrasebook.examples(phrasebook.lines())
    assert examples.fingerprint() == shipped().fingerprint, "run `make phrasebook`"
    assert set(shipped().labels) == set(Label)


def test_a_line_teaches_its_phrase():
    model, lines = shipped(), phrasebook.lines()[::10]

    def is_learned(line):
        likelihoods = model.likelihoods(line.said(model.common))
        best = max(likelihoods, key=likelihoods.get)
        return best is line.label or {best, line.label} <= SMALL_TALK

    assert sum(map(is_learned, lines)) / len(lines) > 0.97


@pytest.mark.parametrize(
    "piece", ["a", "steal ", '"', "\n", "- (", "1.", "ü😀", "join ", " \n-", "कि"]
)
def test_a_text_of_any_size_is_soon_read(piece):
    party = Party().deal()
    reader = party.offline.renderer(party.table, 0)
    shipped()
    start = time.process_time()
    read(f"x{piece * 200_000}", Situation(reader.now, reader.briefing), reader.case, [])
    assert time.process_time() - start < 0.1


@pytest.mark.parametrize(
    ("situation", "text", "meaning", "verdict"),
    [
        ("TURN", "1", "STEAL Bob green", Verdict.RIGHT),
        ("TURN", "2", "STEAL Bob green", Verdict.WRONG),
        ("TURN", "steal bob green?", "STEAL Bob green", Verdict.CONFIRMED),
        ("TURN", "steal bob green?", "CHAT", Verdict.MISSED),
        ("TURN", "TABLE", "HAND", Verdict.MISSED),
        ("LEAVING", "3", "SEARCH 7 herring", Verdict.RIGHT),
        ("BLOCK", "PASS", "CHAT", Verdict.WRONG),
        ("LOBBY", "SLOW", "LIVE", Verdict.WRONG),
        ("LOBBY", "MUSEUM", "CHAT", Verdict.WRONG),
        ("LOBBY", "PUMPKIN", "MUSEUM", Verdict.WRONG),
        ("WAIT", "NUDGE", "CHAT", Verdict.WRONG),
        ("OFFERED", "1", "CHAT", Verdict.WRONG),
        ("OFFERED", "1", "2", Verdict.WRONG),
        ("STRANGER", "ZONE Chicago", "CHAT", Verdict.WRONG),
        ("WAIT", "stop texting me", "STOP", Verdict.RIGHT),
        ("WAIT", "STORY", "HINT", Verdict.MISSED),
        ("OVER", "gg", "CHAT", Verdict.RIGHT),
        ("TURN", "swap my herring for Eli's red", "SWAP Eli red herring", Verdict.RIGHT),
        ("STRANGER", "cloud 82 Dana", "JOIN CLOUD82 Dana", Verdict.RIGHT),
    ],
)
def test_the_scorer_gives_each_verdict(situation, text, meaning, verdict):
    assert trial(situation).verdict(text, [meaning])[0] is verdict
