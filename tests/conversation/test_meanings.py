"""What particular texts come to, and which reader takes them. All are model-written."""

import pytest
from msgspec.structs import replace

from engine.cards import Back, Card
from engine.moves import Ask, Search, Steal, Swap
from engine.view import Mode
from smsgame.conversation import describing
from smsgame.conversation.dialogue import decide
from smsgame.conversation.intents import (
    Change,
    Enter,
    Forget,
    Look,
    No,
    Nudge,
    OptOut,
    Page,
    React,
    SetOptions,
    SetQuiet,
    Setting,
    SetZone,
    Suspect,
    Unsure,
    Way,
    Yes,
)
from smsgame.conversation.playing import TakeOffer
from smsgame.conversation.situation import Situation
from smsgame.reading import learned
from smsgame.reading.reader import read
from smsgame.table.commands import Kick, MakeMove
from smsgame.table.moods import Mood
from smsgame.table.pace import Pace
from tests.conversation.party import COOK, HANDS, PHONES, Party

BOB, CY = 1, 2
HERRING = Card.RED_HERRING_RED


@pytest.fixture(scope="module")
def turn():
    party = Party().deal(**HANDS | {"Ann": [*HANDS["Ann"], Card.INTERROGATE_BLUE]})
    reader = party.offline.renderer(party.table, 0)
    menu = (Steal(BOB, Back.GREEN), Search(4, HERRING), Swap(CY, Back.BLUE, COOK), Ask(CY))
    reader.briefing = replace(reader.briefing, menu=menu)
    return reader


@pytest.fixture(scope="module")
def lobby():
    offline = Party().lobby("Ann", "Bob").offline
    return offline.renderer(offline.table_of(PHONES["Ann"]), 0)


def meaning(text, reader, **changes):
    situation = Situation(reader.now, replace(reader.briefing, **changes), name="Ann")
    return decide(read(text, situation, reader.case, ["pumpkin", "museum"]), situation)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("dont text me after 10pm", SetQuiet((22, 8))),
        ("no texts before 9:30", SetQuiet((22, 10))),
        ("only text me between 8am and 9pm", SetQuiet((21, 8))),
        ("QUIET 9-17", SetQuiet((9, 17))),
        ("QUIET 10 to 7", SetQuiet((22, 7))),
        ("turn off quiet hours", SetQuiet(None)),
        ("ZONE east", SetZone("America/New_York")),
        ("ZONE Las Vegas", SetZone("America/Los_Angeles")),
        ("ZONE California", SetZone("America/Los_Angeles")),
        ("ZONE Washington DC", SetZone("America/New_York")),
        ("ZONE Portland, Maine", SetZone("America/New_York")),
        *(
            (f"ZONE {place}", SetZone("America/New_York"))
            for place in ("Cambridge MA", "Manchester NH", "Athens GA", "Dublin OH", "Melbourne FL")
        ),
        ("ZONE Portland ME", SetZone("America/New_York")),
        ("ZONE Birmingham AL", SetZone("America/Chicago")),
        ("ZONE London Ontario", SetZone("America/Toronto")),
        ("ZONE El Paso Texas", SetZone("America/Denver")),
        ("ZONE Berlin DE", SetZone("Europe/Berlin")),
        ("change my zone to athens ga please", SetZone("America/New_York")),
        ("ZONE Europe/Berlin", SetZone("Europe/Berlin")),
        ("im in chicago", SetZone("America/Chicago")),
        ("nudge bob", Nudge()),
        ("tell Cy to hurry up", Nudge()),
        ("I'm on pacific time, not eastern", SetZone("America/Los_Angeles")),
        ("KICK Cy", Kick(CY)),
        ("hahaha", React(Mood.LAUGH)),
        ("Laughed at “Bob stole your green.”", React(Mood.LAUGH)),
        ("😩", React(Mood.GROAN)),
        ("you'll pay for that Bob", React(Mood.THREAT)),
        ("gg", React(Mood.GG)),
        ("Liked “Bob stole your green.”", None),
        ("my money's on the Cook", None),
        ("hi", None),
    ],
)
def test_in_a_game(turn, text, expected):
    assert meaning(text, turn) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("LIVE", SetOptions(pace=Pace.LIVE)),
        ("bad cop museum", SetOptions("museum", Mode.BAD_COP)),
        ("let's do the slow version", SetOptions(pace=Pace.SLOW)),
        ("turn sleuth off", SetOptions(sleuth=False)),
        ("who's here?", Look(Page.STATUS)),
    ],
)
def test_in_a_lobby(lobby, text, expected):
    assert meaning(text, lobby) == expected


@pytest.mark.parametrize("text", ["delete me", "delete my data", "forget me please"])
def test_erasure_is_offered(turn, text):
    assert meaning(text, turn).asks.about == Forget()


@pytest.mark.parametrize(
    ("text", "about"),
    [
        ("dont text me until 5pm", SetQuiet((5, 17))),
        ("quiet until 5pm", SetQuiet((5, 17))),
        ("dont text me between 2 and 4", SetQuiet((2, 4))),
        ("no texts from 9 to 5", SetQuiet((21, 5))),
        ("no texts from 9 to 6", SetQuiet((21, 6))),
        ("dont text me til 3", SetQuiet((21, 3))),
        ("stop texting me so early", Change(Setting.QUIET)),
        ("can I stop texts at night?", Change(Setting.QUIET)),
        ("stop texting me for an hour", OptOut()),
        ("stop sending me reminders", OptOut()),
        ("how do I stop the texts?", OptOut()),
        ("I think you have the wrong person", OptOut()),
        ("who is this? wrong person", OptOut()),
        ("ZONE Dublin xyz", SetZone("Europe/Dublin")),
        ("ZONE London Tokyo", SetZone("Asia/Tokyo")),
        ("ZONE Smallville KS", SetZone("America/Chicago")),
    ],
)
def test_a_setting_or_opt_out_that_is_in_doubt_is_asked_about(turn, text, about):
    assert meaning(text, turn).asks.about == about


@pytest.mark.parametrize("text", ["I'm in", "me too", "count me in", "deal me in", "let's go"])
def test_an_invitation_is_taken_up_only_by_one_who_has_it(turn, text):
    invited, other = (Situation(0, None, name="Ann", invited=it) for it in (True, False))
    assert read(text, invited, turn.case, []) in (Enter(Way.AGAIN), Unsure(Enter(Way.AGAIN)))
    assert decide(read(text, other, turn.case, []), other) is None


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        *((text, Yes()) for text in ("let her in", "let Di in", "sure thing")),
        *((text, No(firm=False)) for text in ("no", "no thanks", "don't let her in")),
    ],
)
def test_a_host_answers_a_latecomer(turn, text, intent):
    situation = Situation(turn.now, replace(turn.briefing, latecomer=("Di", CY)))
    assert read(text, situation, turn.case, []) == intent


@pytest.mark.parametrize("text", ["SUSPECT Cook", "my money's on the Cook"])
def test_a_sleuth_names_a_suspect(turn, text):
    assert meaning(text, turn, options=replace(turn.briefing.options, sleuth=True)) == Suspect(COOK)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("steal Cook green", Steal(CY, Back.GREEN)),
        ("swap Bob green Cook", Swap(BOB, Back.GREEN, COOK)),
        ("swap my Cook for Cook's red", Swap(CY, Back.RED, COOK)),
        ("swap my suspect Cook for Bob's green", Swap(BOB, Back.GREEN, COOK)),
        ("swap Cook green herring", Swap(CY, Back.GREEN, HERRING)),
        ("ask Cook", Ask(CY)),
        ("I'd like to pinch a blue off Cook", Steal(CY, Back.BLUE)),
    ],
)
def test_a_player_and_a_suspect_of_one_name_are_told_apart(turn, text, move):
    assert meaning(text, turn, names=["Ann", "Bob", "Cook"]) == MakeMove(move)


def test_a_name_that_could_be_either_is_asked_about(turn):
    names = ["Ann", "Bob", "Cook"]
    assert meaning("solve Cook", turn, names=names).asks.about.cards == (COOK,)
    draft = meaning("swap Cook", turn, names=names).asks.about
    assert (draft.targets, draft.cards) == ((), ())


@pytest.mark.parametrize("form", ["{}", "{} (Bob has 2 blues)", "{} - last seen here, at spot 3"])
def test_a_menu_line_typed_back_picks_it_without_the_classifier(turn, form, monkeypatch):
    monkeypatch.delattr(learned, "read")
    for number, move in enumerate(turn.briefing.menu, 1):
        line = form.format(turn.render(describing.move(move, turn.briefing.view)))
        assert meaning(line, turn) == meaning(f"{number} {line}", turn) == MakeMove(move)


@pytest.mark.parametrize(
    "text",
    ["2", "STEAL Bob green", "SEARCH 4 herring", "ASK Bob", "SOLVE Cook", "I have uncovered the truth!",
     "SURE", "UNDO", "PASS", "AGREE", "HAND", "SUSPECTS Cook", "RULES block", "?", "STATS", "STATUS", "NAME Sam",
     "ZONE Chicago", "QUIET 22-7", "QUIET OFF", "GUARD ALL", "AWAY", "FORGET ME", "STOP", "NEW Ann BAD", "hnad"],
)  # fmt: skip
def test_a_documented_command_does_not_need_the_classifier(turn, text, monkeypatch):
    monkeypatch.delattr(learned, "read")
    assert meaning(text, turn) is not None


def test_a_digit_picks_from_a_menu_between_turns(turn):
    view = replace(turn.briefing.view, mover=BOB)
    for text in ("2", "the second one"):
        assert meaning(text, turn, view=view) == TakeOffer(turn.briefing.menu[1])
