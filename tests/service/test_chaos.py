"""A short chaos run, and proof that its judge can say no."""

import pytest

from bench.chaos.storm import Plan, run
from bench.chaos.witness import Fault, Witness

PROMPT = "Your turn.\nHand: Cook, Block, Red Herring\n1 Discard Red Herring"


def test_games_survive_kills_and_a_failing_twilio(database_url):
    servers = 1 if database_url.startswith("sqlite") else 2
    plan = Plan(database_url, servers, games=5, kills=2, outage_seconds=1, think_seconds=0.5)
    report = run(plan)
    assert report.faults == [], f"{report}\n{report.log[-2000:]}"
    assert report.kills == 2


@pytest.mark.parametrize("safeguard", ["deduplication", "lock"])
def test_the_run_fails_without(safeguard, tmp_path):
    url = f"sqlite:///{tmp_path}/smsgame.db"
    report = run(
        Plan(url, games=20, kills=0, think_seconds=0, patience_seconds=8, without=safeguard)
    )
    assert {fault for fault, _ in report.faults} - {Fault.UNFINISHED}, report


@pytest.mark.parametrize(
    ("later", "fault"),
    [
        (["You discarded Red Herring.", "You stole Bob's Valet."], Fault.DOUBLE_MOVE),
        (["Bob stole Cy's Valet."], Fault.WRONG_CARD),
        (["Bob holds Valet, Block."], Fault.WRONG_CARD),
        (["Hand: Cook, Block, Red Herring, Valet"], Fault.WRONG_CARD),
        (["Hand: Block, Red Herring"], Fault.MISSING_TEXT),
    ],
)
def test_a_phone_notices(later, fault):
    witness = Witness()
    for body in [PROMPT, *later]:
        witness.read(body)
    assert [kind for kind, _ in witness.faults] == [fault]
