import re

import pytest

from smsgame.casefile import STARTER, CaseError, load_cases, load_named
from smsgame.sandbox.offline import Offline

START = STARTER.read_text()
HAT = '\n  "wore a paper hat",'


def pinned(*suspects):
    return f'\n  {{ text = "wore a paper hat", true_of = {list(suspects)} }},'


@pytest.fixture
def party(folder):
    return folder / "party.toml"


def test_the_starter_passes_and_its_line_up_is_shown(smsgame, party):
    party.write_text(smsgame("check-case", "--starter"))
    report = smsgame("check-case", "party.toml")
    assert len(re.findall(r"-> \w+, \w+, \w+, \w+\n", report)) == 6
    assert "NEW party" in report


def test_long_names_are_shown_to_cost_more(smsgame, party):
    party.write_text(re.sub(r'"([A-Z][a-z]+)"', lambda name: f'"{name[1]:x<12}"', START))
    own, default = map(float, re.findall(r"takes (\d+\.\d)", smsgame("check-case", "party.toml")))
    assert 10 < default < own < 2 * default


def test_only_finished_cases_are_built_in():
    assert sorted(load_cases(None)) == ["museum", "pumpkin"]


@pytest.mark.parametrize(("name", "story"), [("party", "only crumbs"), ("museum", "T. rex")])
def test_players_pick_a_case_by_its_file_name(name, story, party, folder):
    party.write_text(START)
    [opening] = Offline(1, smsgame_cases=folder).text("+12025550101", f"SOLO {name} Ann")
    assert story in opening.body


def test_a_clue_can_be_pinned_on_chosen_suspects(smsgame, party):
    party.write_text(START.replace(HAT, pinned("alice", "Bruno", "Carmen", "Hugo")))
    report = smsgame("check-case", "party.toml")
    assert re.search(r"paper hat.*\n +-> Alice, Bruno, Carmen, Hugo\n", report)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Bruno", ', "", "there are 7 suspects; it takes 8"),
        ('"sang off key",', "", "there are 4 green clues; it takes 5"),
        ("Bruno", "Block", "'Block' reads as a command"),
        ("Bruno", "alice", "both be read as 'Alice'"),
        ("Bruno", "Bartholomew Junior", "longer than 12"),
        ("sang off key", "sang 🎵", "'🎵', outside GSM-7"),
        ("sang off key", "sang a canção", "try 'sang a cancao'"),
        ("sang off key", "sang " * 9, "too long"),
        ("sang off key", "popped a balloon", "needs a word of its own"),
        ("sang off key", " ", "needs a word of its own"),
        ("The Birthday Cake", " ", "the title is empty"),
        (HAT, pinned("Alice", "Bruno", "Carmen", "Dev", "Hugo"), "three clues must fit one"),
        (HAT, pinned("Alice"), "two clues are enough to name Alice"),
        (HAT, pinned("Zed"), "'Zed', who is no suspect"),
        ("story =", "storey =", "storey"),
        ('"Bruno"', "“Bruno”", "curly quotes"),
        ('"Bruno",', '"Bruno"', "line 10"),
        ("# A case", "```toml\n# A case", "Delete the ``` lines"),
        ("# A case", "{\\rtf1 A case", "Make Plain Text"),
    ],
)
def test_each_fault_is_named(old, new, fault, party, refusal):
    party.write_text(START.replace(old, new), encoding="utf-8")
    assert fault in refusal("check-case", "party.toml")


def test_faults_in_names_and_wording_are_reported_together(party, refusal):
    party.write_text(START.replace("Bruno", "Block").replace("sang off key", "sang " * 9))
    assert refusal("check-case", "party.toml").count("\n  - ") == 2


def test_typographers_quotes_and_loose_accents_are_made_cheap(party):
    party.write_text(START.replace("The Birthday", "Rene\u0301’s"), encoding="utf-8")
    assert load_named(party)[1].title == "René's Cake"


def test_a_file_from_notepad_loads_or_is_told_why_not(party, refusal):
    party.write_text(START)
    plain = load_named(party)
    party.write_text(START, encoding="utf-8-sig", newline="\r\n")
    assert load_named(party) == plain
    party.write_text(START, encoding="utf-16")
    assert "not UTF-8" in refusal("check-case", "party.toml")
    assert "cannot be opened" in refusal("check-case", "missing.toml")


@pytest.mark.parametrize(
    ("names", "fault"),
    [
        (["party.toml.txt"], "must end in .toml"),
        (["quick.toml"], "reads as a command"),
        (["case.toml"], "reads as a command"),
        (["office-do.toml", "office_do.toml"], "also picked by NEW officedo"),
    ],
)
def test_a_file_that_players_could_not_pick_is_refused(names, fault, folder):
    for name in names:
        (folder / name).write_text(START)
    with pytest.raises(CaseError, match=fault):
        load_cases(folder)
