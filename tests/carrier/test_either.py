"""What holds whichever carrier is in use."""

import logging
from contextlib import closing

import pytest

from tests.carrier.rig import ANN, BOB, FAST, Rig

SHORT_TURNS = {"smsgame_day": {"turn": 60, "reminder": 50}}


@pytest.fixture(params=["twilio", "android"])
def rig(request, tmp_path):
    with closing(Rig(request.param, f"sqlite:///{tmp_path}/game.db")) as rig:
        yield rig


def test_a_text_is_answered_once_through_polls_and_restarts(rig):
    assert "JOIN" in rig.start(**FAST).text(ANN, "NEW Ann")
    rig.run(90)
    rig.start(**FAST).run(90)
    assert len(rig.inbox(ANN)) == 1


def test_the_same_words_twice_act_twice(rig):
    rig.start(**FAST).text(ANN, "NEW Ann")
    rig.text(ANN, "BOT")
    rig.text(ANN, "BOT")
    assert len(rig.table().seats) == 3


def test_texts_sent_while_the_server_was_off_act_in_order(rig):
    rig.start(**FAST).text(ANN, "NEW Ann")
    rig.stop()
    for name in ("Zed", "Max", "Kim"):
        rig.now += 0.2
        rig.sandbox.text(ANN, f"NAME {name}")
    rig.now += 600
    rig.start(**FAST).run(9)
    assert rig.table().seats[0].name == "Kim"
    assert rig.count("inbound") == 4


def test_a_prompt_answer_is_played(rig):
    mover, _ = rig.start(**FAST).game()
    before = rig.table().moved_at
    assert "late" not in rig.text(mover, "1")
    assert rig.table().moved_at > before


def test_an_outage_stops_the_clocks_and_says_why(rig):
    rig.start(**FAST | SHORT_TURNS).game()
    before, rig.faults.down = rig.table().moved_at, True
    rig.run(120)
    assert "is not taking texts. " in rig.problems()
    rig.faults.down = False
    rig.run(30)
    assert (rig.table().moved_at, rig.problems()) == (before, "")
    rig.run(60)
    assert rig.table().moved_at > before


def test_a_text_that_fails_is_sent_again(rig):
    failing = rig.faults.undelivered if rig.start(**FAST).polled is not None else rig.faults.bounce
    failing.update({ANN: 30003})
    assert rig.text(ANN, "NEW Ann") == ""
    failing.clear()
    rig.run(330)
    assert len(rig.inbox(ANN)) == 1


def test_passing_faults_lose_nothing(rig):
    rig.start(**FAST).faults.fail_one_in = 3
    rig.sandbox.text(ANN, "NEW Ann")
    rig.sandbox.text(BOB, "NEW Bob")
    rig.run(120)
    assert len(rig.inbox(ANN)) == len(rig.inbox(BOB)) == 1


def test_help_and_stop_and_start_are_each_answered(rig):
    def answers(body):
        before = len(rig.sandbox.phones.thread(ANN))
        rig.text(ANN, body)
        return [text.body for text in rig.sandbox.phones.thread(ANN)[before + 1 :]]

    rig.start(**FAST, smsgame_contact="ann@example.com").text(ANN, "NEW Ann")
    assert "ann@example.com" in answers("HELP")[-1]
    [confirmation] = answers("STOP")
    assert "START" in confirmation
    answers("BOT")  # which may be told the way back, once
    assert answers("BOT") == []
    assert answers("START")
    assert answers("BOT")


def test_a_pace_that_the_rate_cannot_serve_is_refused_with_the_reason(rig):
    rig.start(smsgame_segments_per_second=0.05)
    refusal = rig.text(ANN, "NEW Ann LIVE")
    assert "too slowly for a LIVE game" in refusal
    assert "DAY" in refusal
    assert rig.count("game_table") == 0
    rig.run(90)
    assert "JOIN" in rig.text(ANN, "NEW Ann")
    rig.start(smsgame_segments_per_second=0.02).text(BOB, "NEW Bob")
    rig.run(240)
    assert "Ask for SLOW" in rig.inbox(BOB)[0]


def test_the_log_holds_no_number_name_or_password(rig, caplog):
    caplog.set_level(logging.INFO, logger="smsgame")
    rig.start(**FAST).text(ANN, "NEW Annabel")
    rig.faults.down = True
    rig.text(ANN, "BOT")
    assert "carrier_down" in caplog.text
    secrets = [v for k, v in rig.sandbox.environment().items() if k.endswith(("TOKEN", "PASSWORD"))]
    for secret in (ANN[2:], "Annabel", *secrets):
        assert secret not in caplog.text + rig.problems()
