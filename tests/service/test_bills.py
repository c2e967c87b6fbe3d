import logging

import pytest

from smsgame.carriers.twilio.failures import TIMED_OUT
from smsgame.limits import DAILY_LIMIT_IN_MINUTES, PUZZLES, WRONG_CODES_A_DAY
from smsgame.sandbox.offline import NUMBER
from smsgame.service import Coverage
from smsgame.table.pace import DAY, HOUR, MINUTE
from tests.service.rig import ANN, BOB, to

TORONTO, JAMAICA, LONDON = "+14165550123", "+18765550123", "+447700900123"


@pytest.mark.parametrize(
    "sender",
    [TORONTO, JAMAICA, LONDON, "+19005550123", "55501", "ACME", f"whatsapp:{ANN}", NUMBER, ""],
)
def test_other_countries_short_codes_names_and_our_own_number_get_no_answer(rig, sender):
    assert rig.webhook(sender, "NEW Ann").status_code == 200
    assert rig.drain() == []
    assert rig.rows("SELECT * FROM player") == []


def test_a_us_number_serves_the_territories_and_the_log_names_a_country_turned_away(
    make_rig, caplog
):
    caplog.set_level(logging.INFO, "smsgame")
    rig = make_rig()
    rig.service.runtime.coverage = Coverage(NUMBER, rig.web_settings.countries())
    assert rig.text("+17875550123", "RULES")
    assert not rig.text(JAMAICA, "RULES")
    assert "country=JM" in caplog.text


def test_a_country_that_the_operator_adds_is_served(make_rig):
    rig = make_rig(smsgame_countries="CA")
    for phone in (TORONTO, JAMAICA, ANN):
        rig.webhook(phone, "RULES")
    assert {text.phone for text in rig.drain()} == {TORONTO, ANN}


def test_an_oversized_request_is_refused(rig):
    assert rig.webhook(ANN, "x" * 100_000).status_code == 413
    assert rig.drain() == []


def test_a_flood_from_one_phone_is_warned_once_and_ignored_for_the_minute(rig):
    answers = [rig.text(ANN, f"QUIET {20 + n % 2}-7") for n in range(40)]
    assert [len(texts) for texts in answers] == [1] * 31 + [0] * 9
    assert "too many" in answers[30][0].body
    assert rig.text(BOB, "RULES")
    rig.now += MINUTE
    assert rig.text(ANN, "RULES")


def test_a_game_played_at_a_move_every_five_seconds_stays_far_below_the_limits(rig):
    rig.play_out(rig.game("LIVE QUICK", phones=(ANN, BOB)))
    limits, per_minute = rig.player(ANN).profile.limits, rig.settings.smsgame_texts_per_minute
    assert 0 < limits.minute.count < per_minute / 2
    assert limits.day.count < per_minute * DAILY_LIMIT_IN_MINUTES / 3


def test_a_slow_flood_meets_the_days_limit(make_rig):
    rig, answered = make_rig(smsgame_texts_per_minute=2), 0
    for n in range(60):
        rig.now += MINUTE
        answered += len(rig.text(ANN, f"QUIET {20 + n % 2}-7"))
    assert answered == 2 * DAILY_LIMIT_IN_MINUTES + 1


def test_a_phone_that_guesses_codes_is_refused_even_the_right_one(rig):
    code = rig.lobby([ANN])
    for guess in range(WRONG_CODES_A_DAY):
        rig.text(BOB, f"JOIN {code[:-2]}{100 + guess} Bob")
    rig.text(BOB, f"JOIN {code} Bob")
    assert rig.player(BOB).table_id is None
    rig.now += DAY
    rig.text(BOB, f"JOIN {code} Bob")
    assert rig.player(BOB).table_id == rig.player(ANN).table_id


@pytest.mark.parametrize("seated", [False, True])
@pytest.mark.parametrize(
    "robot",
    [
        pytest.param(lambda body, n: "Thank you for contacting Acme Dental.", id="auto-reply"),
        pytest.param(lambda body, n: f"Ticket {n} was opened", id="help desk"),
    ],
)
def test_a_robot_that_answers_every_text_is_soon_met_with_silence(rig, robot, seated):
    if seated:
        rig.game()
    said, answers = "?", 0
    while answers < 200 and (texts := to(BOB, rig.text(BOB, said))):
        answers += 1
        said = robot(texts[-1], answers)
        rig.now += 5
    assert 0 < answers <= PUZZLES


def test_a_refused_call_costs_nothing_but_one_that_timed_out_may(stored):
    stored.receive(ANN, "RULES")
    stored.receive(BOB, "RULES")
    refused, timed_out = stored.claim()
    stored.refuse(refused, 503)
    stored.refuse(timed_out, TIMED_OUT)
    assert stored.spent() == timed_out.segments


def test_a_refund_just_after_midnight_stops_nothing(rig):
    rig.now += 10 * HOUR - 1
    rig.receive(ANN, "RULES")
    (text,) = rig.claim()
    rig.now += 2
    rig.refuse(text, 503)
    rig.service.sweep()
    assert len(rig.wait(1)) == 1
