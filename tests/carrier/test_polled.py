"""The game through the Android phone: late stamps, strangers, crashes and a slow rate."""

import re
from contextlib import closing

import pytest

from smsgame.service.operations.restoring import restore_file
from smsgame.store.backup import copy_database
from smsgame.table.pace import HOUR
from tests.carrier.rig import ANN, BOB, CY, FAST, Rig

SHORT_TURNS = FAST | {"smsgame_day": {"turn": 60, "reminder": 50}}


@pytest.fixture
def rig(tmp_path):
    with closing(Rig("android", f"sqlite:///{tmp_path}/game.db")) as rig:
        yield rig


def test_texts_from_before_the_first_start_are_never_read(rig):
    for phone, late_by in [(ANN, HOUR), (BOB, 0), (CY, -HOUR)]:
        rig.sandbox.text(phone, "SOLO Ann", late_by=late_by)
    rig.start(**FAST).text(ANN, "SOLO Late", late_by=60)
    rig.start(**FAST).run(9)
    assert rig.count("player") == 0


def test_a_text_in_the_same_second_as_the_first_start_is_read(rig):
    assert rig.start(**FAST).text(ANN, "SOLO Ann")


def test_a_text_that_turns_up_hours_late_is_read_once(rig):
    rig.start(**FAST).now += 6 * HOUR
    rig.run(30)
    assert "JOIN" in rig.text(ANN, "NEW Ann", late_by=5 * HOUR)
    rig.start(**FAST).run(30)
    assert len(rig.inbox(ANN)) == 1


def test_a_sender_is_one_player_in_any_form(rig):
    rig.start(**FAST).text(ANN, "NEW Ann", sender="2025550101")
    rig.text(ANN, "BOT")
    assert (rig.count("player"), len(rig.table().seats)) == (1, 2)


def test_an_answer_within_the_second_of_its_prompt_is_played(rig):
    mover, _ = rig.start(**FAST).game()
    before = rig.table().moved_at
    assert "late" not in rig.text(mover, "1", late_by=rig.now - before)
    assert rig.table().moved_at > before


def test_answers_are_played_though_our_clock_is_minutes_fast(rig):
    rig.sandbox.device.clock_ahead = -300
    rig.start(**FAST)
    rig.text(ANN, "SOLO Ann QUICK", late_by=300)
    before = rig.table().moved_at
    rig.text(ANN, "1", late_by=300)
    assert rig.table().moved_at > before


def test_a_move_that_the_game_has_left_behind_is_not_played(rig):
    mover, _ = rig.start(**FAST).game()
    before = rig.table().moved_at
    assert "reached me late" in rig.text(mover, "1", late_by=rig.now - before + 3)
    assert rig.table().moved_at == before


def test_a_late_move_is_played_if_the_game_still_waits_for_it(rig):
    mover, _ = rig.start(**FAST).game()
    before = rig.table().moved_at
    rig.run(120)
    rig.text(mover, "1", late_by=100)
    assert rig.table().moved_at > before


def test_a_digit_sent_before_the_menu_left_does_not_answer_it(rig):
    rig.start(**FAST).text(ANN, "NEW Ann")
    rig.text(ANN, "BOT")
    rig.sandbox.text(ANN, "DEAL")
    for _ in range(10):  # in which nothing is sent
        rig.now += 3
        rig.jobs()
    rig.run()
    before = rig.table().moved_at
    assert "reached me late" in rig.text(ANN, "1", late_by=8)
    assert rig.table().moved_at == before


def test_a_second_1_is_played_only_if_it_followed_the_second_menu(rig):
    rig.start(**FAST).text(ANN, "SOLO Ann QUICK")  # so that no alert comes between two menus
    moves = [rig.table().moved_at]
    for _ in range(2):
        assert "late" not in rig.text(ANN, "1")
        moves.append(rig.table().moved_at)
    assert moves[0] < moves[1] < moves[2]
    rig.sandbox.text(ANN, "1")
    rig.now += 1
    assert re.search("reached me late|crossed", rig.text(ANN, "1"))
    assert rig.count("inbound") == 5


def test_an_opt_out_during_an_outage_is_read_before_anything_is_sent(rig):
    rig.start(**FAST).sandbox.text(ANN, "NEW Ann")
    rig.jobs()
    rig.faults.down = True
    rig.text(ANN, "STOP")
    rig.faults.down = False
    rig.polled.watch()
    assert not any("JOIN" in text.body for text in rig.claim())
    assert rig.player(ANN).opted_out


def test_after_a_restore_no_text_since_the_backup_acts_again(rig, tmp_path):
    rig.start(**FAST).text(ANN, "NEW Ann")
    copy_database(tmp_path / "game.db", tmp_path / "backup.db")
    rig.text(ANN, "BOT")
    rig.run(6)
    rig.stop()
    restore_file(rig.settings, tmp_path / "backup.db", tmp_path / "game.db")
    rig.start(**FAST).run(6)
    assert len(rig.table().seats) == 1
    assert rig.text(ANN, "BOT")


def test_commands_in_one_poll_all_act_though_the_first_moves_the_game(rig):
    rig.start(**FAST).text(ANN, "NEW Ann")
    for body in ("BOT", "DEAL", "PAUSE"):
        rig.sandbox.text(ANN, body)
    rig.run(6)
    assert type(rig.table().wait).__name__ == "Paused"


def test_a_move_that_waits_on_the_phone_beats_its_deadline(rig):
    mover, _ = rig.start(**SHORT_TURNS).game()
    deadline = rig.table().wait.deadline
    rig.run(deadline - rig.now - 0.1, every=1)
    assert "late" not in rig.text(mover, "1")
    assert not any(seat.missed_turns or seat.timed_out_at for seat in rig.table().seats)


ORDINARY = [
    *("hi", "1", "yes", "?", "STOP", "help", "START", "New York", "new car!", "join us", "again"),
    *("Are you free to play tennis?", "Your code is 123456", "NEW OFFER: 50% off all sofas today"),
    *("Join me at 7", "Going solo tonight", "Solo trip booked!", "call me", "Room B12"),
]


def test_ordinary_texts_get_no_answer_and_leave_no_trace(rig):
    rig.start(**FAST)
    assert [body for body in ORDINARY if rig.text(CY, body)] == []
    rig.text(CY, "SOLO Cy", sender="Bank")
    assert [rig.count(table) for table in ("player", "inbound", "outbox")] == [0, 0, 0]


@pytest.mark.parametrize("body", ["NEW Cy", "new", "Solo", "solo Cy", "join maple42", "SOLO cy"])
def test_a_plain_request_is_answered(rig, body):
    assert rig.start(**FAST).text(CY, body)


def test_a_newcomer_may_answer_our_question(rig):
    rig.start(**FAST).text(CY, "NEW")
    assert "JOIN" in rig.text(CY, "Cy")


def test_what_a_player_sent_before_joining_is_not_read_after_a_restart(rig):
    rig.start(**FAST).text(ANN, "STOP")
    rig.text(ANN, "NEW Ann")
    rig.start(**FAST).run(9)
    assert not rig.player(ANN).opted_out


def test_between_games_only_commands_are_answered(rig):
    rig.start(**FAST).text(ANN, "NEW Ann")
    rig.text(ANN, "LEAVE")
    rig.text(ANN, "YES")
    assert rig.player(ANN).table_id is None
    assert rig.text(ANN, "Dinner on Friday?") == rig.text(ANN, "what are the rules there") == ""
    assert all(rig.text(ANN, body) for body in ("STATS", "HELP", "?"))
    rig.text(ANN, "STOP")
    rig.text(ANN, "Yes")
    assert rig.player(ANN).opted_out


@pytest.mark.parametrize("reached_the_phone", [True, False])
def test_a_crash_while_sending_loses_nothing_and_repeats_nothing(rig, reached_the_phone):
    rig.start(**FAST).sandbox.text(ANN, "NEW Ann")
    rig.jobs()
    [text] = rig.claim()
    if reached_the_phone:
        rig.hand_over(text)
    rig.now += 120
    rig.start(**FAST).run(60)
    assert len(rig.inbox(ANN)) == 1


def test_a_text_whose_answer_was_lost_is_not_rewritten_with_newer_news(rig):
    rig.start(**FAST).text(ANN, "NEW Ann")
    code = re.search(r"JOIN (\w+)", rig.inbox(ANN)[0])[1]
    rig.text(BOB, f"JOIN {code} Bob")
    rig.sandbox.text(ANN, "DEAL")
    rig.jobs()
    rig.faults.stall_one_in, rig.faults.stall_seconds = 1, 0
    rig.service.exchange([(text, rig.hand_over(text)) for text in rig.claim()], 0, 1)
    rig.now += 5
    assert rig.claim() == []
    rig.faults.stall_one_in, sent = 0, len(rig.sandbox.outbox.messages)
    rig.run(30)
    assert (len(rig.sandbox.outbox.messages), rig.problems()) == (sent, "")


def test_a_new_database_does_not_meet_the_old_ones_ids(rig, tmp_path):
    rig.start(**FAST).text(ANN, "NEW Ann")
    rig.stop()
    (tmp_path / "game.db").unlink()
    assert rig.start(**FAST).text(BOB, "NEW Bob")


def test_a_text_that_fails_after_it_was_delivered_is_sent_again_even_after_a_restart(rig):
    rig.start(**FAST).text(ANN, "NEW Ann")
    rig.run(60)
    rig.sandbox.outbox.end(*rig.sandbox.outbox.messages)
    rig.start(**FAST).run(330)
    assert len(rig.inbox(ANN)) == 2


@pytest.mark.parametrize(
    ("part", "field", "fault", "cause"),
    [
        ("faults", "stuck_at", "Pending", "stuck"),
        ("faults", "stuck_at", "Processed", "stuck"),
        ("faults", "no_signal", True, "not getting through"),
        ("device", "battery", 5, "plug it in"),
    ],
)
def test_a_phone_that_cannot_send_costs_no_turn(rig, part, field, fault, cause):
    mover, other = rig.start(**SHORT_TURNS).game()
    before, part = rig.table().moved_at, getattr(rig.sandbox, part)
    usual = getattr(part, field)
    setattr(part, field, fault)
    rig.text(mover, "HAND")
    rig.text(other, "HAND")
    rig.run(45)
    assert cause in rig.problems()
    rig.run(600, every=6)
    setattr(part, field, usual)
    assert rig.table().moved_at == before
    assert all(seat.present for seat in rig.table().seats)
    heard = len(rig.inbox(mover))
    for _ in range(100):
        if len(rig.inbox(mover)) > heard and not rig.problems():
            break
        rig.run()
    else:
        pytest.fail(rig.problems())


def test_by_default_a_busy_hour_stays_under_the_limits(rig):
    phones = [f"+120255501{n:02}" for n in range(1, 6)]
    code = re.search(r"JOIN (\w+)", rig.start().text(ANN, "NEW Ann BAD"))[1]
    for phone, name in zip(phones[1:], ("Bob", "Cy", "Di", "Eve"), strict=True):
        rig.text(phone, f"JOIN {code} {name}")
    rig.text(ANN, "DEAL")
    for _ in range(20):
        for phone in phones:
            rig.sandbox.text(phone, "RULES")
        rig.run(180, every=9)
    sent = [text for phone in phones for text in rig.sandbox.phones.inbox(phone)]
    assert 150 < sum(text.segments for text in sent) <= 200
    assert not rig.sandbox.device.asking


def test_with_no_public_address_the_pages_offer_no_link_and_say_who_can_read(rig):
    rig.start()
    assert "/join/" not in rig.get("/").text
    privacy = rig.get("/privacy").text
    assert "Whoever holds it" in privacy
    assert "Twilio" not in privacy
    assert rig.get("/sms").status_code == 404
    assert "https://game.example.com/join/" in (
        rig.start(smsgame_public_url="https://game.example.com").get("/").text
    )


def put_our_clock_back(rig, seconds):
    rig.now -= seconds
    rig.run(30)


def test_digits_and_opt_outs_are_taken_after_the_clock_has_gone_back_a_day(rig):
    rig.start(**FAST).now += 24 * HOUR
    mover, other = rig.game()
    rig.text(other, "STOP")
    rig.text(other, "START")
    put_our_clock_back(rig, 24 * HOUR)
    before = rig.table().game.step
    assert "late" not in rig.text(mover, "1")
    assert rig.table().game.step > before
    rig.text(other, "STOP")
    assert rig.player(other).opted_out


def test_a_clock_that_goes_back_does_not_bring_in_texts_from_before_the_first_start(rig):
    rig.sandbox.text(CY, "NEW Cy", late_by=300)
    rig.start(**FAST).run(30)
    put_our_clock_back(rig, 600)
    assert rig.text(ANN, "NEW Ann")
    assert rig.inbox(CY) == []


def test_a_phone_that_is_stuck_for_an_hour_does_not_pile_up_copies(rig):
    mover, _ = rig.start(**FAST).game()
    rig.sandbox.device.asking, before = True, len(rig.inbox(mover))
    rig.text(mover, "STATS")
    rig.run(HOUR, every=9)
    assert "stuck" in rig.problems()
    rig.sandbox.outbox.allow()
    rig.run(30)
    assert 1 <= sum("finished a game" in body for body in rig.inbox(mover)[before:]) <= 3
    assert rig.problems() == ""
