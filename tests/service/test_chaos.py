"""A short chaos run, and proof that its judge can say no."""

import shutil

import pytest

from bench.chaos import news
from bench.chaos.carrier import Arrival, Blackout
from bench.chaos.decoder import Decoder
from bench.chaos.faults import Fault
from bench.chaos.floods import Stranger
from bench.chaos.games import Game
from bench.chaos.storm import Plan, run
from bench.chaos.witness import Witness
from smsgame.writing.wording import FOLDER, load_wording

MENU = "1 Discard Red Herring\nReply 1 or ?"
PROMPT = f"Your turn.\nHand: Cook, Block, Red Herring\n{MENU}"
RESULT = "You discarded Red Herring."
TIMED_OUT = f"Time ran out, so your deputy moved for you. {RESULT}"


class Phone(Witness):
    """On a clock that each text moves on by a second."""

    def __init__(self, now=None, decoder=None):
        self.now = now or [0]
        super().__init__(fair_seconds=10, decoder=decoder, clock=lambda: self.now[0])

    def gets(self, *bodies, answers=True):
        for body in bodies:
            self.now[0] += 1
            self.read(str(self.now[0]), body)
            if answers and self.must_move:
                self.move()
        return [kind for kind, _ in self.faults]


class InstantNetwork:
    """Acknowledges each text at once, and no server answers it."""

    def __init__(self, most=100):
        self.most = most

    def send(self, _phone, _body, _delay=0, then=None):
        self.most -= 1
        if then and self.most > 0:
            then()


def test_games_survive_kills_floods_and_a_failing_carrier(database_url):
    # Five games leave out the table that waits a minute to be read back, and bounces wait as long.
    plan = Plan(
        database_url,
        servers=1 if database_url.startswith("sqlite") else 2,
        games=5,
        kills=2,
        outage_seconds=1,
        blackouts=(Blackout.REFUSES,),
        turn_seconds=6,
        think_seconds=0.5,
    )
    report = run(plan)
    assert report.faults == [], f"{report}\n{report.log[-2000:]}"
    assert report.kills == 2


@pytest.mark.parametrize("safeguard", ["deduplication", "lock", "news"])
def test_the_run_fails_without(safeguard, tmp_path):
    url = f"sqlite:///{tmp_path}/smsgame.db"
    plan = Plan(
        url,
        games=20,
        kills=0,
        blackouts=(),
        think_seconds=0,
        patience_seconds=30,
        without=safeguard,
    )
    found = {fault for fault, _ in run(plan).faults}
    assert Fault.MISSING_NEWS in found if safeguard == "news" else found - {Fault.UNFINISHED}


@pytest.mark.parametrize(
    ("later", "fault"),
    [
        ([RESULT, "You stole Bob's Valet."], Fault.DOUBLE_MOVE),
        ([RESULT, RESULT], Fault.DOUBLE_MOVE),
        (["Bob stole Cy's Valet."], Fault.WRONG_CARD),
        (["Bob holds Valet, Block."], Fault.WRONG_CARD),
        (["Hand: Cook, Block, Red Herring, Valet"], Fault.WRONG_CARD),
        (["Hand: Block, Red Herring"], Fault.MISSING_TEXT),
        (
            ["You're marked away: the game sleeps until someone is back. Text HAND to come back."],
            Fault.UNFAIR_TIME_OUT,
        ),
    ],
)
def test_a_phone_notices(later, fault):
    assert Phone().gets(PROMPT, *later) == [fault]


def test_a_text_that_is_written_afresh_counts_only_for_what_is_new_in_it():
    phone = Phone()
    phone.gets(PROMPT)
    phone.read("same", RESULT)
    phone.read("same", f"Your turn. {RESULT}\n{MENU}")
    assert (phone.faults, phone.duplicates, phone.must_move) == ([], 1, True)


def test_a_menu_for_the_next_move_is_not_a_turn():
    phone = Phone()
    phone.gets(PROMPT, f"{RESULT}\n{MENU}")
    assert phone.moves == 1


@pytest.mark.parametrize(
    ("prompted", "acknowledged_after", "timed_out_after", "fair"),
    [
        (True, None, 30, True),
        (True, 25, 30, True),
        (True, 2, 30, False),
        (True, None, 3, False),
        (False, None, 30, False),
    ],
    ids=["silent", "too slow", "answered", "prompted late", "never prompted"],
)
def test_a_time_out_is_fair_only_if_the_phone_had_its_chance(
    prompted, acknowledged_after, timed_out_after, fair
):
    phone = Phone()
    if prompted:
        phone.gets(PROMPT, answers=bool(acknowledged_after))
    if acknowledged_after:
        phone.turn.acknowledged(acknowledged_after)
    phone.now[0] = timed_out_after
    assert phone.gets(TIMED_OUT) == ([] if fair else [Fault.UNFAIR_TIME_OUT])


@pytest.mark.parametrize(
    ("move", "result", "told_to_cy", "missing"),
    [
        ("Steal Bob's red", "You stole Bob's Valet.", "Ann stole Bob's red.", False),
        ("Steal Bob's red", "You stole Bob's Valet.", "", True),
        ("Steal Bob's red", "You stole Bob's Valet.", "Ann swapped with Bob.", True),
        ("Steal Bob's red", "You stole Bob's Valet.", "(More in LOG.)", False),
        ("Steal Bob's red", "Bob blocked your steal.", "", True),
        ("Discard Red Herring", RESULT, "", False),
    ],
)
def test_news_of_a_play_between_two_others_is_owed(move, result, told_to_cy, missing):
    now = [0]
    ann, cy = Phone(now), Phone(now)
    ann.gets(f"Your turn.\n1 {move}\nReply 1 or ?", result)
    cy.gets(f"Your turn. {told_to_cy}\n{MENU}", RESULT)
    found = [kind for kind, _ in news.untold({"Ann": ann.diary, "Cy": cy.diary})]
    assert found == ([Fault.MISSING_NEWS] if missing else [])


def test_a_pauser_must_be_refused_in_the_end():
    game = Game(0, InstantNetwork(), seed=1, fair_seconds=10)
    game.hear(Arrival(game.phones[-1], "1", PROMPT))
    assert Fault.ENDLESS_PAUSES in dict(game.verdict())
    refusal = "You've used your 3 pauses. AWAY lets your deputy play for a while."
    game.hear(Arrival(game.phones[-1], "2", refusal))
    assert Fault.ENDLESS_PAUSES not in dict(game.verdict())


def test_a_stranger_must_be_answered_or_told_until_when():
    stranger = Stranger("+12025550101", InstantNetwork(most=8))
    stranger.start()
    stranger.hear(Arrival(stranger.phone, "1", "Some rules."))
    assert Fault.SILENCE in dict(stranger.verdict())
    notice = "This server is out of texts, so I can't answer until 7pm."
    stranger.hear(Arrival(stranger.phone, "2", notice))
    assert stranger.verdict() == []


def test_rewording_the_news_does_not_blind_the_judge(tmp_path):
    wording = shutil.copytree(FOLDER, tmp_path / "texts") / "news.toml"
    wording.write_text(wording.read_text().replace("stole {target}'s", "relieved {target} of a"))
    phone = Phone(decoder=Decoder(load_wording(wording.parent)))
    assert phone.gets("Bob relieved Cy of a red.") == []
    assert phone.gets("Bob relieved Cy of a Valet.") == [Fault.WRONG_CARD]
