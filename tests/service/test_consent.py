import pytest

from smsgame.table.pace import DAY
from tests.service.rig import ANN, BOB, CY, to

KEYWORDS = ["STOP", "stopall", "Unsubscribe", "CANCEL", "END", "quit", "REVOKE", "OPTOUT"]
DISCLOSURE = "Msg & data rates may apply. Reply STOP to opt out, HELP for help."


@pytest.mark.parametrize("words", KEYWORDS)
def test_after_an_opt_out_nothing_is_sent_not_even_what_was_queued(rig, words):
    rig.game("QUICK")
    rig.receive(ANN, "DISCARD herring")
    texts = rig.text(BOB, words)
    assert "Your turn" in to(CY, texts)[0]
    assert to(BOB, texts + rig.text(BOB, "HAND") + rig.text(BOB, "HELP") + rig.wait(8 * DAY)) == []


@pytest.mark.parametrize("seated", [True, False])
@pytest.mark.parametrize("words", ["please stop texting me", "leave me alone"])
def test_an_opt_out_in_plain_words_is_confirmed_and_the_way_back_shown_once(stored, words, seated):
    if seated:
        stored.game("QUICK")
        stored.receive(ANN, "DISCARD herring")
    [farewell] = to(BOB, stored.text(BOB, words))
    assert "opted out" in farewell
    assert "START" in farewell
    assert to(BOB, stored.text(BOB, words) + stored.text(BOB, "thanks") + stored.wait(DAY)) == []
    [way_back] = to(BOB, stored.text(BOB, "HAND"))
    assert "Text START to come back" in way_back
    assert to(BOB, stored.text(BOB, "HAND") + stored.text(BOB, "HELP") + stored.wait(8 * DAY)) == []
    assert stored.player(BOB).opted_out
    assert len(to(BOB, stored.text(BOB, "START"))) == 1


def test_a_stranger_who_opts_out_in_plain_words_leaves_no_number_behind(stored):
    stored.text(BOB, "stop texting me")
    stored.now += DAY
    stored.service.finish_erasing()
    assert stored.rows("SELECT phone FROM player") == [(None,)]


def test_stop_after_plain_words_ends_even_the_way_back(rig):
    rig.text(ANN, "RULES")
    rig.receive(ANN, "stop texting me")
    assert rig.text(ANN, "STOP") + rig.text(ANN, "HAND") == []


def test_a_keyword_that_only_twilio_knows_opts_out_and_in(rig):
    rig.text(ANN, "RULES")
    rig.webhook(ANN, "ARRET", OptOutType="STOP")
    assert rig.text(ANN, "STATS") == []
    rig.webhook(ANN, "DEBUT", OptOutType="START")
    assert len(rig.drain()) == 1


@pytest.mark.parametrize("word", ["START", "yes", "UNSTOP"])
def test_start_brings_back_the_seat_the_unsent_news_and_the_disclosure(stored, word):
    stored.game("QUICK")
    stored.receive(ANN, "DISCARD herring")
    stored.text(BOB, "STOP")
    (text,) = to(BOB, stored.text(BOB, word))
    assert "Ann discarded" in text
    assert DISCLOSURE in text
    assert stored.seat(BOB).present


@pytest.mark.parametrize("first_words", ["hello", "NEW Ann", "SOLO Ann", "JOIN MAPLE42", "RULES"])
def test_only_the_first_text_carries_the_disclosure(rig, first_words):
    (first,) = rig.text(ANN, first_words)
    (second,) = rig.text(ANN, "STATS")
    assert "Good Cop" in first.body
    assert DISCLOSURE in first.body
    assert DISCLOSURE not in second.body


@pytest.mark.parametrize("code", [30007, 30034])
def test_the_disclosure_comes_again_if_the_first_text_never_arrived(rig, code):
    (first,) = rig.text(ANN, "RULES")
    rig.callback(first, code)
    assert DISCLOSURE in rig.text(ANN, "STATS")[0].body


def test_help_leaves_the_game_as_it_was(rig):
    table_id = rig.game()
    before = rig.table(table_id)
    assert {text.phone for text in rig.text(ANN, "HELP")} <= {ANN}
    assert (rig.table(table_id).game, rig.table(table_id).wait) == (before.game, before.wait)


def test_a_phone_over_its_limit_can_still_opt_out(make_rig):
    rig = make_rig(smsgame_texts_per_minute=1)
    for body in ["RULES", "STATS", "LOG", "STOP"]:
        rig.text(ANN, body)
    assert rig.player(ANN).opted_out


def test_an_opt_out_as_the_very_first_text_holds(rig):
    assert rig.text(ANN, "STOP") + rig.text(ANN, "NEW Ann") == []


def test_a_late_21610_does_not_undo_a_newer_start(rig):
    (old,) = rig.text(ANN, "RULES")
    rig.text(ANN, "STOP")
    rig.now += 5
    rig.text(ANN, "START")
    rig.callback(old, 21610, status="failed")
    assert len(rig.text(ANN, "STATS")) == 1


@pytest.mark.parametrize("learned", ["from the phone", "by callback"])
def test_an_opt_out_holds_though_its_game_is_broken(stored, learned):
    stored.game()
    (text,) = stored.text(BOB, "TABLE")
    stored.rows("UPDATE game_table SET state = (SELECT content FROM case_file)")
    if learned == "by callback":
        stored.callback(text, 21610, status="failed")
    else:
        stored.receive(BOB, "stop texting me")
    assert {text.phone for text in stored.drain() if "opted out" not in text.body} == {ANN, CY}
    assert stored.player(BOB).opted_out
