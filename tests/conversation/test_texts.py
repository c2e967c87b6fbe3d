"""The shape and price of what we send."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import smsgame
import templates
from smsgame.casefile.wording import MAX_LENGTH
from smsgame.cli import cli
from smsgame.sandbox.offline import Offline
from smsgame.sandbox.report import summarise
from smsgame.sandbox.simulation import Scenario, simulate
from smsgame.table.commands import Refusal
from smsgame.table.pace import Pace
from smsgame.talk.gsm import outside_gsm, segments
from smsgame.talk.names import NameFault
from smsgame.talk.voice import say

LONG_NAMES = ("Maximilienne", "Zoë-Élisabet", "Владимир", "Bartholomew", "Christopher")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("a" * 160, 1),
        ("a" * 161, 2),
        ("a" * 306, 2),
        ("a" * 307, 3),
        ("€" * 80, 1),
        ("€" * 81, 2),
        ("a" * 152 + "€" + "a" * 152, 3),
        ("ç" * 70, 1),
        ("a" * 70 + "’", 2),
        ("a" * 66 + "😀" + "a" * 66, 3),
    ],
)
def test_segments_are_counted_as_carriers_bill_them(text, count):
    assert segments(text) == count


def test_the_wording_is_all_gsm_7():
    for path in (templates.ROOT / "texts").iterdir():
        assert not outside_gsm(path.read_text(encoding="utf-8")), path.name


def test_the_code_and_the_wording_name_the_same_pieces():
    source = "".join(
        path.read_text("utf-8") for path in Path(smsgame.__file__).parent.rglob("*.py")
    )
    assert {*re.findall(r"\bsay\.(\w+)", source), *Refusal, *NameFault} == set(vars(say))


def figures(scenario, games):
    offline = Offline(seed=7)
    return summarise(simulate(offline, scenario, games, seed=7), offline.settings)


def test_a_day_game_with_two_planners_meets_its_budget():
    found = figures(Scenario(planners=2), 40)
    assert found["waking_hours_median"] <= 10
    assert found["segments_per_turn"] <= 5.5
    assert found["deputy_share"] <= 0.12
    assert found["prompts_within_two_segments"] >= 0.95


def test_a_quick_game_with_four_planners_meets_its_budget():
    found = figures(Scenario(planners=4, quick=True), 40)
    assert found["within_13_hours"] >= 0.9
    assert found["segments_per_turn"] <= 4.5
    assert found["prompts_within_two_segments"] >= 0.95


@pytest.mark.parametrize("pace", list(Pace))
@pytest.mark.parametrize("bad", [False, True])
def test_whatever_the_names_no_text_leaves_gsm_7_or_passes_four_segments(pace, bad):
    delay = 15 if pace is Pace.LIVE else 600
    found = figures(Scenario(5, 2, bad, pace=pace, median_delay=delay, names=LONG_NAMES), 2)
    assert found["texts_outside_gsm7"] == 0
    assert found["longest_text_segments"] <= 4


def test_simulate_repeats_for_a_seed_and_states_its_assumption():
    runs = [CliRunner().invoke(cli, f"simulate --games 2 --json --seed {n}") for n in (1, 1, 2)]
    first, again, other = (json.loads(run.stdout) for run in runs)
    assert first == again != other
    assert "log-normal" in first["assumption"]
    assert "Dollars a game" in CliRunner().invoke(cli, "simulate --games 1").stdout


def test_play_runs_a_game_in_the_terminal():
    assert "Text AGAIN" in CliRunner().invoke(cli, "play --auto --seed 1").stdout
    typed = CliRunner().invoke(cli, "play --seed 1", input="rules block\n")
    assert (typed.exit_code, "Block cancels" in typed.stdout) == (0, True)


def test_the_players_guide_shows_a_real_game():
    guide = (Path(__file__).parents[2] / "docs/players.md").read_text("utf-8")
    [command] = re.findall(r"`smsgame (play .*?)`", guide)
    assert f"```\n{CliRunner().invoke(cli, command).stdout.strip()}\n```" in guide


@pytest.mark.parametrize("mode", ["", "BAD"])
def test_the_wordiest_case_allowed_still_fits_four_segments(tmp_path, mode):
    clues = {
        back: [
            f"{back}{letter * 3}".rjust(MAX_LENGTH["clue"], "a").replace("aaaa", "aaa ", 5)
            for letter in "vwxyz"
        ]
        for back in ("purple", "green", "blue")
    }
    lengths = {key: "x" * MAX_LENGTH[key] for key in ("title", "story", "culprit")}
    fields = {**lengths, "suspects": [f"Suspectname{letter}" for letter in "abcdefgh"]}
    lines = [f"{key} = {json.dumps(value)}" for key, value in fields.items()]
    lines += [f"clues.{back} = {json.dumps(texts)}" for back, texts in clues.items()]
    (tmp_path / "wordy.toml").write_text("\n".join(lines))
    offline = Offline(seed=1, smsgame_cases=tmp_path)
    for number in range(30):
        [first] = offline.text(f"+120255501{number + 10}", f"SOLO Maximilienne wordy {mode}")
        assert first.segments <= 4, first.body
    scenario = Scenario(5, 2, bool(mode), names=LONG_NAMES, case="wordy")
    assert (
        summarise(simulate(offline, scenario, 3, 1), offline.settings)["longest_text_segments"] <= 4
    )
