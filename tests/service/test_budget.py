"""The day's segments and the sending rate belong to the games in play."""

from statistics import mean

import pytest

from engine.cards import Card
from engine.view import Mode
from smsgame.budget import PHONE_SHARE, estimate
from smsgame.sandbox.offline import Delivered, Offline
from smsgame.sandbox.simulation import Scenario, simulate
from smsgame.table.options import Options
from smsgame.table.pace import DEFAULT_TIMES, HOUR, MINUTE, Pace
from smsgame.table.waits import Lobby, Over
from tests.service.rig import ANN, BOB, CY, DI, EVE, HANDS, NAMES, to

LOOK_UPS = ["RULES", "HAND", "TABLE", "SUSPECTS", "LOG", "NOTES"]


@pytest.fixture
def rig(make_rig):
    return make_rig(smsgame_daily_segments=1000, smsgame_quiet_hours="off")


def phones(table, seats):
    return [f"+120355501{table}{seat}" for seat in range(seats)]


def spend_up_to(rig, segments):
    with rig.store.write() as transaction:
        transaction.status.spend(segments - transaction.status.spent_today(rig.now), rig.now)
    rig.service.sweep()


def try_to_deal(rig, group, options=""):
    """The table's id, or why it was not dealt."""
    [answer] = rig.text(group[0], f"NEW Ann {options}")
    if rig.player(group[0]).table_id:
        code = rig.table_of(group[0]).wait.code
        for phone, name in zip(group[1:], NAMES[1:], strict=False):
            rig.text(phone, f"JOIN {code} {name}")
        answer = next(text for text in rig.text(group[0], "DEAL") if text.phone == group[0])
        if not isinstance((table := rig.table_of(group[0])).wait, Lobby):
            return table.id
    return answer


@pytest.mark.parametrize(
    "flood",
    [
        pytest.param(lambda n: LOOK_UPS[n % 6] if n else "SOLO Di", id="look-ups"),
        pytest.param(lambda n: "SOLO Di", id="new games"),
        pytest.param(
            lambda n: ["DISCARD", "1", "SURE", "PASS"][n % 4] if n else "SOLO Di", id="stalling"
        ),
        pytest.param(lambda n: ["NEW Di", "BOT", "DEAL", "LEAVE", "SURE"][n % 5], id="tables"),
    ],
)
def test_one_phone_spends_only_its_share_and_is_told_until_when(rig, flood):
    heard = []
    for n in range(500):
        rig.now += 3
        heard += rig.text(DI, flood(n))
    assert rig.spent() <= 1.25 * PHONE_SHARE * 1000
    assert any("7pm" in text.body for text in heard[-12:])
    table_id = try_to_deal(rig, [ANN, BOB, CY])
    assert "AGAIN" in to(ANN, rig.play_out(table_id))[-1]
    rig.now += 24 * HOUR
    assert rig.text(DI, "RULES")


def test_a_share_is_enough_for_a_few_solo_games(rig):
    for _ in range(3):
        texts = rig.text(DI, "SOLO Di")
        while texts[-1].purpose != "ending":
            rig.now += 10
            texts = rig.text(DI, "PASS" if texts[-1].purpose == "alert" else "1")
    assert rig.player(DI).profile.games == 3


def test_a_player_past_their_share_still_moves_and_can_still_be_forgotten(rig):
    table_id = rig.game("QUICK")
    for _ in range(120):
        rig.now += 3
        rig.text(BOB, "RULES")
    assert rig.text(BOB, "TABLE") == []
    assert "Your turn" in to(BOB, rig.text(ANN, "DISCARD herring"))[0]
    assert "You discarded" in to(BOB, rig.text(BOB, "DISCARD herring"))[0]
    assert rig.table(table_id).game.turns_played == 2
    rig.text(BOB, "FORGET ME")
    assert "erased" in to(BOB, rig.text(BOB, "SURE"))[0]


@pytest.mark.parametrize(("tables", "seats", "options"), [(10, 4, ""), (3, 5, "LIVE")])
def test_tables_are_dealt_only_while_they_can_finish_and_then_do(rig, tables, seats, options):
    tries = [try_to_deal(rig, phones(n, seats), options) for n in range(tables)]
    dealt = [table_id for table_id in tries if isinstance(table_id, str)]
    assert 0 < len(dealt) < tables
    assert all("7pm" in why.body for why in tries[len(dealt) :])
    for n in range(300):  # strangers take whatever is not held for the games
        rig.text(f"+120555501{n % 20:02}", "RULES")
        rig.now += 1
    started = rig.now
    while open_tables := [t for t in map(rig.table, dealt) if not isinstance(t.wait, Over)]:
        for table in open_tables:
            mover = table.seats[table.game.mover]
            if getattr(table.wait, "menu", None):
                rig.text(rig.player_by_id(mover.player).phone, "1")
        rig.wait(60)
        assert rig.now < started + 9 * HOUR
    assert rig.spent() < 1150


def test_a_game_that_will_last_for_days_needs_only_today_s_segments(rig):
    spend_up_to(rig, 880)
    assert "7pm" in try_to_deal(rig, phones(0, 4)).body
    assert isinstance(try_to_deal(rig, phones(1, 4), "SLOW"), str)


def test_the_last_minutes_of_a_day_cannot_overbook_the_next(rig):
    rig.now += 10 * HOUR - 5 * MINUTE
    tries = [try_to_deal(rig, phones(n, 4)) for n in range(9)]
    assert 2 < sum(isinstance(table_id, str) for table_id in tries) < 7


def test_an_abandoned_solo_game_holds_nothing_for_long(rig):
    for n in range(20):
        rig.text(f"+120555501{n:02}", "SOLO Di")
    assert not isinstance(try_to_deal(rig, phones(0, 4)), str)
    rig.wait(2 * HOUR)
    assert isinstance(try_to_deal(rig, phones(1, 4)), str)


@pytest.mark.parametrize(
    "scenario",
    [
        Scenario(2),
        Scenario(4, 2),
        Scenario(5, 3),
        Scenario(4, bad=True),
        Scenario(4, pace=Pace.LIVE, median_delay=15),
    ],
)
def test_the_estimate_is_a_little_over_what_games_cost(scenario):
    games = simulate(Offline(seed=3), scenario, 40, seed=3)
    cost = mean(
        sum(t.segments for t in game.transcript if isinstance(t, Delivered)) for game in games
    )
    options = Options("", Mode.BAD_COP if scenario.bad else Mode.GOOD_COP, scenario.pace)
    need = estimate(options, DEFAULT_TIMES[scenario.pace], scenario.players, scenario.players)
    assert cost < need.segments < 1.7 * cost


def test_out_of_texts_everyone_is_told_until_when_and_no_turn_is_lost(rig):
    table_id = rig.game("QUICK")
    spend_up_to(rig, 1150)
    assert "until 7pm" in to(ANN, rig.text(ANN, "DISCARD herring"))[0]
    assert rig.text(ANN, "HAND") == []
    assert "until 7pm" in rig.text(DI, "NEW Di")[0].body
    assert "stopped until 7pm" in to(BOB, rig.wait(9 * HOUR))[0]
    assert rig.table(table_id).game.turns_played == 0
    rig.wait(HOUR + MINUTE)
    rig.service.sweep()
    assert "You discarded" in to(ANN, rig.text(ANN, "DISCARD herring"))[0]


def test_nothing_is_sent_past_the_hard_cap(rig):
    rig.game("QUICK")
    rig.receive(ANN, "DISCARD herring")
    spend_up_to(rig, 1249)
    assert rig.wait(9 * HOUR) == []
    assert "Your turn" in to(BOB, rig.wait(HOUR + MINUTE))[0]


@pytest.mark.parametrize("flooder", [DI, CY], ids=["a stranger", "a player"])
def test_a_flood_of_look_ups_delays_no_prompt_and_no_newcomer(make_rig, flooder):
    rig = make_rig(smsgame_texts_per_minute=100)
    table_id = rig.game("LIVE QUICK")
    for _ in range(30):
        rig.receive(flooder, "RULES")
        rig.run_for(2, rate=1)
    rig.receive(ANN, "DISCARD herring")
    rig.receive(EVE, "hello")
    arrived = rig.run_for(12, rate=1)
    assert "Your turn" in to(BOB, arrived)[0]
    assert to(EVE, arrived)
    rig.receive(BOB, "DISCARD herring")
    assert any("Your turn" in body for body in to(CY, rig.run_for(10, rate=1)))
    assert rig.table(table_id).game.turns_played == 2


def test_a_turn_s_clock_runs_from_when_its_prompt_leaves(stored):
    table_id = stored.game("LIVE QUICK")
    stored.receive(ANN, "DISCARD herring")
    for _ in range(100):
        stored.sweep_after(2)
    assert stored.table(table_id).game.turns_played == 1
    [prompt] = to(BOB, stored.drain())
    assert prompt.startswith("Your turn, by 9:06am")
    assert "Ann discarded" in prompt
    assert stored.table(table_id).wait.deadline == stored.now + 180


def test_only_the_hosts_open_tables_and_others_join_by_code(make_rig):
    rig = make_rig(smsgame_hosts=f"{ANN}, {EVE}")
    for opening in ("NEW Bob", "SOLO Bob"):
        assert "Only this server's hosts" in rig.text(BOB, opening)[0].body
    assert "SOLO" not in rig.text(CY, "hello")[0].body
    rig.play_out(rig.game("BAD QUICK"))
    assert "hosts" in rig.text(BOB, "AGAIN")[0].body
    rig.text(ANN, "AGAIN")
    assert "You're in" in to(BOB, rig.text(BOB, "AGAIN"))[0]


def test_opting_out_and_in_again_all_day_spends_only_a_share(rig):
    for _ in range(400):
        for body in ("stop texting me", "HAND", "START"):
            rig.now += 3
            rig.text(DI, body)
    assert rig.spent() <= 1.25 * PHONE_SHARE * 1000


def test_telling_a_crowd_of_newcomers_to_wait_does_not_stop_a_game(rig):
    table_id = rig.game("QUICK")
    spend_up_to(rig, 820)
    for n in range(200):
        rig.now += 2
        rig.text(f"+120{5 + n // 100}55501{n % 100:02}", "SOLO Di")
        rig.service.sweep()
    assert 850 < rig.spent() < 1000
    assert "AGAIN" in to(ANN, rig.play_out(table_id))[-1]


def test_look_ups_at_other_tables_cost_no_one_their_chance_to_block(rig):
    groups = [phones(n, 3) for n in range(3)]
    for group in groups:
        rig.game("LIVE", phones=group)
    for ann, *rivals in groups:
        for phone in rivals:
            rig.receive(phone, "RULES")
            rig.receive(phone, "SUSPECTS")
        rig.receive(ann, "STEAL Bob green")
    arrived = rig.run_for(120, rate=1)
    for _, bob, _ in groups:
        alert, result = (
            next(text for text in arrived if text.phone == bob and words in text.body)
            for words in ("is stealing", "stole")
        )
        assert result.at - alert.at >= 15


def test_a_window_closes_at_the_same_moment_whoever_holds_a_block(make_rig):
    def closes_at(bobs_card):
        rig = make_rig()
        hands = (HANDS[0], (bobs_card, *HANDS[1][1:]), HANDS[2])
        table_id = rig.game(hands=hands)
        rig.receive(ANN, "STEAL Bob green")
        for _ in range(200):
            rig.sweep_after(2)
        rig.run_for(200, every=2)
        assert rig.table(table_id).game.turns_played == 1
        return rig.table(table_id).moved_at

    assert closes_at(Card.BLOCK_PURPLE) == closes_at(Card.RED_HERRING_PURPLE)
