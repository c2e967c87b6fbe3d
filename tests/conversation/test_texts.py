"""The shape and price of what we send."""

import dataclasses
import json
import re
from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from engine.cards import DECK, SUSPECTS, Kind
from smsgame.casefile.wording import MAX_LENGTH
from smsgame.cli import cli
from smsgame.conversation.intents import Look, Page
from smsgame.conversation.replies import Follow, Reply
from smsgame.gsm import segments
from smsgame.sandbox.offline import Delivered, Offline
from smsgame.sandbox.report import summarise
from smsgame.sandbox.simulation import Scenario, simulate
from smsgame.table.briefing import Cue
from smsgame.table.pace import Pace
from smsgame.writing.compose import compose
from tests.conversation.party import PHONES, TRUTH, Party

LONG_NAMES = ("Maximilienne", "Zoë-Élisabet", "Владимир", "Bartholomew", "Christopher")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("a" * 160, 1),
        ("a" * 161, 2),
        ("a" * 304, 2),
        ("a" * 305, 3),
        ("€" * 80, 1),
        ("€" * 81, 2),
        ("a" * 151 + "€" + "a" * 151, 3),
        ("ç" * 70, 1),
        ("a" * 70 + "’", 2),
        ("a" * 65 + "😀" + "a" * 65, 3),
    ],
)
def test_segments_are_counted_as_carriers_bill_them(text, count):
    assert segments(text) == count


def figures(scenario, games):
    offline = Offline(seed=7)
    return summarise(simulate(offline, scenario, games, seed=7), offline.settings)


def test_a_day_game_with_two_planners_meets_its_budget():
    found = figures(Scenario(planners=2), 40)
    assert found["waking_hours_median"] <= 9.5
    assert found["segments_per_turn"] <= 5.8
    assert found["deputy_share"] <= 0.12
    assert found["prompts_within_two_segments"] >= 0.9


def test_a_quick_game_with_four_planners_meets_its_budget():
    found = figures(Scenario(planners=4, quick=True), 40)
    assert found["within_13_hours"] >= 0.97
    assert found["segments_per_turn"] <= 5


def test_five_planners_finish_in_a_day():
    found = figures(Scenario(players=5, planners=5), 20)
    assert found["waking_hours_median"] <= 7.5
    assert found["within_13_hours"] >= 0.9
    assert found["segments_per_turn"] <= 6.2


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


def wordiest_case():
    lines = [f'{key} = "{"x" * MAX_LENGTH[key]}"' for key in ("title", "story", "culprit")]
    traits = []
    for back in ("purple", "green", "blue"):
        clues = [
            f"{back}{letter * 3}".rjust(MAX_LENGTH["clue"], "a").replace("aaaa", "aaa ", 5)
            for letter in "vwxyz"
        ]
        one, other = (back.ljust(MAX_LENGTH["trait"], letter) for letter in "yz")
        lines += [f"clues.{back}.{one} = {clues[:3]}", f"clues.{back}.{other} = {clues[3:]}"]
        traits.append((one, other))
    for letter, theirs in zip("abcdefgh", product(*traits), strict=True):
        lines += [
            "[[suspects]]",
            f'name = "Suspectname{letter}"',
            f'traits = "{", ".join(theirs)}"',
        ]
        lines.append(f'confession = "{"c" * MAX_LENGTH["confession"]}"')
    return "\n".join(lines)


@pytest.mark.parametrize("mode", ["", "BAD", "SLEUTH"])
def test_the_wordiest_case_allowed_still_fits_four_segments(tmp_path, mode):
    (tmp_path / "wordy.toml").write_text(wordiest_case())
    offline = Offline(seed=1, smsgame_cases=tmp_path)
    for number in range(30):
        texts = offline.text(f"+120255501{number + 10}", f"SOLO Maximilienne wordy {mode}")
        assert all(text.segments <= 4 for text in texts), texts
        assert "x" * MAX_LENGTH["story"] in texts[0].body
        assert "Your turn" in texts[-1].body or "BLOCK" in texts[-1].body
    scenario = Scenario(5, 2, mode == "BAD", names=LONG_NAMES, case="wordy")
    assert (
        summarise(simulate(offline, scenario, 3, 1), offline.settings)["longest_text_segments"] <= 4
    )


def test_each_line_of_the_samples_for_registration_is_one_that_we_send():
    page = (Path(__file__).parents[2] / "docs/going-live.md").read_text("utf-8")
    samples = "".join(re.findall(r"```text\n(.*?)```", page, re.S)).splitlines()
    offline = Offline(seed=1)
    runtime = offline.service.runtime
    runtime.coverage = dataclasses.replace(runtime.coverage, site="https://game.example.com")
    games = simulate(offline, Scenario(), 6, seed=1)
    texts = [text.body for game in games for text in game.transcript if isinstance(text, Delivered)]
    offline.text("+12025550109", "SOLO Ann")
    texts += [text.body for text in offline.text("+12025550109", "BOARD")]
    assert len(samples) > 10
    for sample in samples:
        pattern = ".+".join(map(re.escape, re.split(r"\[.*?\]", sample)))
        assert any(re.search(pattern, text) for text in texts), sample


def wordy_sleuths(tmp_path):
    (tmp_path / "pumpkin.toml").write_text(wordiest_case())
    names = ["Maximilienne", "Bartholomews", "Christophers", "Suspectnamea"]
    spare = [
        card for card in DECK if card.kind in (Kind.FOUL_PLAY, Kind.FAIR_PLAY, Kind.CRIME_SCENE)
    ]
    hands = [[suspect, *spare[n::4][:4]] for n, suspect in enumerate(SUSPECTS[1:5])]
    party = Party(dict(zip(names, PHONES.values(), strict=False)), smsgame_cases=tmp_path)
    seen = dict.fromkeys(names, TRUTH)
    return party.deal("SLEUTH", seen=seen, **dict(zip(names, hands, strict=True))), names


def test_wrong_accusations_in_the_wordiest_case_fit_four_segments(tmp_path):
    party, names = wordy_sleuths(tmp_path)
    inboxes = []
    for name in names[:3]:
        inboxes += [party.text(name, "SOLVE"), party.text(name, "SURE")]
        inboxes += [party.wait(1300)]
    texts = [text for inbox in inboxes for bodies in inbox.values() for text in bodies]
    assert max(map(segments, texts)) <= 4
    endings = [text for text in texts if "AGAIN" in text]
    assert len(endings) == 4
    assert all("confesses" in text for text in endings)


def test_a_look_up_and_a_long_prompt_are_two_texts(tmp_path):
    party, _ = wordy_sleuths(tmp_path)

    def crowd(table):
        hands = ((*SUSPECTS, *table.game.hands[0][1:]), *table.game.hands[1:])
        table.game = replace(table.game, hands=hands)

    party.edit(crowd)
    renderer = party.offline.renderer(party.table, 0)
    renderer.briefing = replace(renderer.briefing, cue=Cue.NEWS, hand_just_shown=False)
    assert (
        segments(compose(renderer, Reply(follow=Follow.NOTHING, shows=Look(Page.TABLE))).body) <= 4
    )
