import re
from itertools import product
from random import Random

import msgspec
import pytest

from engine.cards import CLUES, SUSPECTS, Card
from engine.case import Case
from smsgame.casefile import STARTER, CaseError, load_cases, load_named, rotation
from smsgame.casefile.casting import cast
from smsgame.casefile.folder import BUILT_IN
from smsgame.casefile.wording import handles
from smsgame.sandbox.offline import Offline

START = STARTER.read_text()
BUILT_IN_NAMES = ["pumpkin", "circus", "moonbase", "museum", "palace", "pirates"]
ELENA = 'traits = "quiet"'
NO_TRAITS = """
title = "The Birthday Cake"
story = "There are only crumbs."
suspects = ["Alice", "Bruno", "Carmen", "Dev", "Elena", "Femi", "Grandma", "Hugo"]
[clues]
purple = [
  "wore a paper hat",
  "had sticky fingers", "had icing on one ear", "loosened a belt", "was covered in sprinkles",
]
green = ["sang off key", "arrived hungry", "brought a fork", "stood by the fuse", "refused dinner"]
blue = ["popped a balloon", "blamed the dog", "hid a napkin", "burped politely", "asked for milk"]
"""
HAT = '\n  "wore a paper hat",'


def pinned(*suspects):
    return f'\n  {{ text = "wore a paper hat", true_of = {list(suspects)} }},'


@pytest.fixture
def party(folder):
    return folder / "party.toml"


def test_the_starter_passes_and_its_line_up_is_shown(smsgame, party):
    party.write_text(smsgame("check-case", "--starter"))
    report = smsgame("check-case", "party.toml")
    assert len(re.findall(r"-> \w+: \w+, \w+, \w+, \w+\n", report)) == 6
    assert 'Bruno: short, loud, messy\n  "It was on fire.' in report
    worked_out = report.partition("Worked out for you:")[2]
    assert "Dev is quiet\n" in worked_out
    assert "Alice" not in worked_out
    assert "NEW party" in report


def test_a_case_without_traits_keeps_its_puzzle_and_its_stored_form(party):
    party.write_text(NO_TRAITS)
    case = load_named(party)[1]
    halves = [(0b01010101, 0b10101010), (0b00110011, 0b11001100), (0b00001111, 0b11110000)]
    assert case.puzzle.masks == tuple(half[n % 2] for half in halves for n in range(5))
    assert (case.trait_of(Card.A1), case.traits_of(Card.SUSPECT_1)) == (None, ())
    stored = msgspec.to_builtins(case)
    assert list(stored) == ["title", "story", "culprit", "names", "clues", "puzzle"]
    assert msgspec.convert(stored, Case) == case


@pytest.mark.parametrize("name", BUILT_IN_NAMES)
def test_a_built_in_case_can_be_solved_from_its_traits_alone(name):
    case = load_cases(None)[name]
    assert tuple(case.confessions) == SUSPECTS
    for clue in CLUES:
        alike = tuple(s for s in SUSPECTS if case.trait_of(clue) in case.traits_of(s))
        assert alike == case.puzzle.fitting([clue])


def test_a_clue_points_at_the_trait_that_it_is_listed_under(party):
    moved = START.replace(', "towered over the fridge"', "").replace('piano"', 'piano", "was tiny"')
    party.write_text(moved)
    case = load_named(party)[1]
    points_at = {case.clues[clue]: case.trait_of(clue) for clue in CLUES}
    assert (points_at["was tiny"], points_at["bumped the ceiling"]) == ("short", "tall")
    assert case.traits_of(Card.SUSPECT_1) == ("tall", "loud", "tidy")


@pytest.mark.parametrize("typed", ['"Messy and QUIET, short."', '["quiet", "short", "messy"]'])
def test_traits_are_read_however_they_are_typed(typed, party):
    party.write_text(START.replace(ELENA, f"traits = {typed}"))
    assert load_named(party)[1].traits_of(Card.SUSPECT_5) == ("short", "quiet", "messy")


def test_guests_keep_their_traits_or_the_advice_mends_the_clash():
    pairs = [("tall", "short"), ("loud", "quiet"), ("tidy", "messy")]
    names, random, clashes = list("ABCDEFGH"), Random(0), 0
    for _ in range(300):
        hidden = random.sample(list(product(*pairs)), 8)
        if not (possible := random.random() < 0.5):
            hidden = random.choices(hidden, k=8)
        wishes = [set(random.sample(part, random.randint(0, 3))) for part in hidden]
        cast(names, wishes, pairs, faults := [])
        assert not (possible and faults)
        for fault in faults:
            free, who = re.search(r"Still free: (.*)\. Give that to (\w)", fault).groups()
            wishes[names.index(who)] = set(free.split(", "))
            clashes += 1
        parts = cast(names, wishes, pairs, faults := [])
        assert not faults
        assert len(set(parts)) == 8
        assert all(wished <= set(part) for wished, part in zip(wishes, parts, strict=True))
    assert clashes > 50


def test_confessions_are_optional_and_fit_inside_our_quotation_marks(smsgame, party):
    text = START.replace("It was on fire. I did what anyone would.", "“It was hot.”")
    text = text.replace("I meant to blow. I breathed in.", "I said “oops”.")
    party.write_text(re.sub(r'confession = "You said.*', "", text), encoding="utf-8")
    confessions = load_named(party)[1].confessions
    assert confessions[Card.SUSPECT_2] == "It was hot."
    assert confessions[Card.SUSPECT_5] == "I said 'oops'."
    assert "No confession yet for Carmen." in smsgame("check-case", "party.toml")


def test_long_names_are_shown_to_cost_more(smsgame, party):
    party.write_text(re.sub(r'"([A-Z][a-z]+)"', lambda name: f'"{name[1]:x<12}"', START))
    own, default = map(float, re.findall(r"takes (\d+\.\d)", smsgame("check-case", "party.toml")))
    assert 10 < default < own < 2 * default


@pytest.mark.parametrize(
    ("own", "names"),
    [
        ("party", BUILT_IN_NAMES),
        ("museum", [name for name in BUILT_IN_NAMES if name != "museum"]),
        ("pumpkin", ["pumpkin"]),
    ],
)
def test_an_operators_case_is_dealt_unasked_only_as_the_default(own, names, folder):
    (folder / f"{own}.toml").write_text((BUILT_IN / "pumpkin.toml").read_text())
    assert rotation(load_cases(folder)) == names


@pytest.mark.parametrize(("name", "story"), [("party", "only crumbs"), ("museum", "T. rex")])
def test_players_pick_a_case_by_its_file_name(name, story, party, folder):
    party.write_text(START)
    [opening, *_] = Offline(1, smsgame_cases=folder).text("+12025550101", f"SOLO {name} Ann")
    assert story in opening.body


def test_a_clue_can_be_pinned_on_chosen_suspects(smsgame, party):
    party.write_text(NO_TRAITS.replace(HAT, pinned("alice", "Bruno", "Carmen", "Hugo")))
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
        ("sang off key", "sang " * 9, "too long"),
        ("sang off key", "popped a balloon", "needs a word of its own"),
        ("sang off key", " ", "needs a word of its own"),
        ("The Birthday Cake", " ", "the title is empty"),
        (HAT, pinned("Alice", "Bruno", "Carmen", "Dev", "Hugo"), "three clues must fit one"),
        (HAT, pinned("Alice"), "two clues are enough to name Alice"),
        (HAT, pinned("Zed"), "'Zed', who is no suspect"),
        ('"Bruno"', '{ name = "Bruno", traits = "tall" }', "no clue points at one"),
        ('"Bruno",', '"Bruno"', "line 4"),
    ],
)
def test_each_fault_in_a_case_without_traits_is_named(old, new, fault, party, refusal):
    party.write_text(NO_TRAITS.replace(old, new), encoding="utf-8")
    assert fault in refusal("check-case", "party.toml")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (ELENA, 'traits = "tall, loud, tidy"', "Alice and Elena are both tall, loud, tidy"),
        ("tall, messy", "short, loud, messy", "Still free: tall, loud, messy. Give that to Dev"),
        ("short, ", "tall, ", "Alice, Carmen and Grandma are all tall, tidy, and only 2 can be"),
        ("short, ", "tall, ", "Still free: short, loud, tidy. Give that to Grandma"),
        (ELENA, 'traits = "quite"', "Elena is 'quite', but the clues' traits are tall or short"),
        (ELENA, 'traits = "quiet, loud"', "Elena cannot be both loud and quiet"),
        (ELENA, 'traits = "quiet", "short"', "one pair of quotes"),
        (ELENA, "traits = quiet", "\n      traits = quiet"),
        (ELENA, 'traits: "quiet"', "in place of the colon"),
        (ELENA, 'trait = "quiet"', "'trait' does not belong in suspects number 5"),
        ('name = "Dev"', "", "'name' is missing from suspects number 4"),
        ('"Dev"', "7", "should be words in quotes, not a number"),
        ('[[suspects]]\nname = "Dev"', 'name = "Dev"', "Is a [[suspects]] or"),
        ('[[suspects]]\nname = "Alice"', 'name = "Alice"', "is a [[suspects]] line missing"),
        ("[[suspects]]", "[suspects]", "double brackets"),
        ("[clues.green]", "[green]", "they go under [clues.green]"),
        ("tall = ", "towering1 = ", "9 characters of 8"),
        ("tall = ", '"so tall" = ', "must be one word"),
        ("tall = ", "naïve = ", "in quotes if it has an accent"),
        ("loud = ", "tall = ", "'tall' is used twice"),
        ("short = ", "# ", "the purple clues take 2 traits"),
        ('"needed a stepladder", ', "", "3 for tall and 1 for short"),
        ("on fire", "hot " * 20, "characters of 100"),
        ("on fire", "œ" * 40, "characters of 100"),
        ("story =", "storey =", "storey"),
        ('"Bruno"', "“Bruno”", "curly quotes"),
        ("# A case", "```toml\n# A case", "Delete the ``` lines"),
        ("# A case", "{\\rtf1 A case", "Make Plain Text"),
    ],
)
def test_each_slip_in_the_starter_is_named(old, new, fault, party, refusal):
    party.write_text(START.replace(old, new), encoding="utf-8")
    assert fault in refusal("check-case", "party.toml")


def test_faults_in_names_and_wording_are_reported_together(party, refusal):
    party.write_text(NO_TRAITS.replace("Bruno", "Block").replace("sang off key", "sang " * 9))
    assert refusal("check-case", "party.toml").count("\n  - ") == 2


@pytest.mark.parametrize(
    ("typed", "sent"),
    [("Rene\u0301’s", "René's"), ("João’s Łódź", "Joao's Lodz"), ("«Gâteau»™", '"Gateau"TM')],
)
def test_typographers_quotes_and_costly_accents_are_made_cheap(typed, sent, party):
    party.write_text(START.replace("The Birthday", typed), encoding="utf-8")
    assert load_named(party)[1].title == f"{sent} Cake"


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


def test_a_clue_that_names_a_guest_goes_by_another_of_its_words():
    texts = {Card.A1: "danced with Cy's aunt Zed", Card.A2: "hid behind Bob"}
    assert handles(texts, [], []) == {Card.A1: "aunt", Card.A2: "behind"}
