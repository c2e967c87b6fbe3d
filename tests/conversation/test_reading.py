"""Texts as phones really send them. The examples are made up, and model-labelled."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.cards import Back, Card, Kind
from engine.legal import turn_moves
from engine.moves import Ask, Coop, Discard, Search, Solve, Steal, Swap
from smsgame.conversation import describing
from smsgame.conversation.dialogue import decide
from smsgame.conversation.intents import (
    Enter,
    Look,
    NewSetting,
    OptOut,
    Page,
    React,
    SetZone,
    Topic,
    Way,
)
from smsgame.conversation.replies import Reply
from smsgame.conversation.situation import Situation
from smsgame.reading import plainly
from smsgame.reading.reader import read
from smsgame.reading.words import AROUND_A_MOVE, COMMAND_WORDS, HEDGES
from smsgame.sandbox.offline import Delivered, Offline
from smsgame.sandbox.simulation import Scenario, simulate
from smsgame.table.commands import Command, MakeMove, Order
from tests.conversation.party import COOK, HANDS, Party

BOB, CY = 1, 2
HERRING = Card.RED_HERRING_RED
EVERY_CARD = [
    *HANDS["Ann"],
    Card.INTERROGATE_BLUE,
    Card.FULL_COOPERATION,
    Card.BLOCK_GREEN,
    Card.C1,
]


def renderer_of(party, seat):
    return party.offline.renderer(party.table, seat)


@pytest.fixture(scope="module")
def turn():
    return renderer_of(Party().deal(**HANDS | {"Ann": EVERY_CARD}), 0)


@pytest.fixture(scope="module")
def window():
    party = Party().deal()
    party.text("Ann", "steal bob green")
    return renderer_of(party, BOB)


def intent_of(text, reader, case=None):
    situation = Situation(reader.now, reader.briefing) if reader else Situation(0, None)
    return read(text, situation, case or reader.case, ["pumpkin"]), situation


def meaning(text, reader, case=None):
    return decide(*intent_of(text, reader, case))


MOVES = {
    Steal(BOB, Back.GREEN): [
        "STEAL Bob green",
        "  steal   bob  GREEN. ",
        "Play foul play on Bob, the green one pls",
        "Steal Bob’s green 😈",
        "steal green from bob",
        "stael bob gren",
        "Steal bob green\n~Sent from my phone~",
        "Steal bob green Sent from my iPhone",
        "steal bob green\nAnnabel Lee, Dentist",
        "steal bob green\n- Ann",
        "steal\nbob\ngreen",
        "foul bob green",
        "I want to steal Bobs green card please",
        "steal bob's green clue",
        "ＳＴＥＡＬ Ｂｏｂ ｇｒｅｅｎ",
        "ste bob gre",
        "steal-bob-green",
        '"steal bob green"',
        "ok “steal bob green”",
        "steal cy's blue, no wait, bob's green",
        "Foul Play: steal Bob's green",
        "ok steal bob green lol",
    ],
    Steal(BOB, Back.RED): ["steal the valet from bob"],
    Search(4, HERRING): [
        "Crime scene #4 leave red herring",
        "SEARCH 4 herring",
        "search4 red hering",
        "search spot four and drop the herring",
        "take spot 4, leave Red Herring",
        "leave herring, search 4",
    ],
    Search(1, Card.FOUL_PLAY_RED): ["search spot one leaving foul play", "scene 1 foul play"],
    Search(2, Card.BLOCK_GREEN): ["search 2 block", "search 2, leave my green"],
    Swap(BOB, Back.GREEN, COOK): [
        "SWAP Bob green Cook",
        "swap cook for bob's green",
        "fair play bob green give cook",
    ],
    Swap(CY, Back.GREEN, HERRING): ["swap cy green herring", "trade my red herring for Cy's green"],
    Swap(BOB, Back.RED, HERRING): ["swap bob red red herring", "swap herring for bob's valet"],
    Swap(CY, Back.BLUE, Card.C1): ["swap my blue clue for cy's blue"],
    Ask(BOB): ["ASK Bob", "interrogate bob", "interogate Bob!", "look at bob's hand"],
    Coop(): ["COOP", "full cooperation", "play full co-op", "co-op"],
    Discard(HERRING): [
        "discard the red herring",
        "drop herring",
        "disc herring",
        "dump the hering",
    ],
    Discard(Card.BLOCK_GREEN): ["discard block", "drop my Block"],
    Discard(Card.FOUL_PLAY_RED): ["discard foul play"],
    Discard(Card.C1): ["discard blue clue", "discard the clue", "discard jam"],
}


@pytest.mark.parametrize(("text", "move"), [(t, m) for m, texts in MOVES.items() for t in texts])
def test_a_move_is_understood_however_it_is_put(turn, text, move):
    assert meaning(text, turn) == MakeMove(move)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1.", 1),
        ("Two", 2),
        ("2️⃣", 2),
        ("#3", 3),
        ("option 2 please", 2),
        ("the second one", 2),
        ("One", 1),
        ("１", 1),
        ("ok 1", 1),
        ("1\nAnn", 1),
        ("1, I'm in a meeting", 1),
    ],
)
def test_a_digit_picks_that_line_of_the_menu(turn, text, line):
    menu = (Coop(), Ask(BOB), Ask(CY))
    situation = Situation(turn.now, replace(turn.briefing, menu=menu))
    assert decide(read(text, situation, turn.case, []), situation) == MakeMove(menu[line - 1])


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("steal bob", "which of Bob's colours?"),
        ("steal bob green or blue", "1 green, 2 blue"),
        ("steal green", "Steal from whom?"),
        ("play", "Which play?"),
        ("search", "which spot?"),
        ("swap bob green", "Give which card"),
        ("swap bob red herring", "which of Bob's colours?"),
        ("pass", "can't be skipped, but you can discard. Discard which card?"),
        ("Cook", "To guess for Cook"),
        ("bob green", "Nothing done yet"),
        ("steal bob green?", "Do you want to steal Bob's green?"),
        ("should I steal bob green", "Do you want to"),
        ("don't steal bob green", "Nothing done yet"),
        ("steal bob green\nno wait", "Nothing done yet"),
        ("steal bob green tomorrow", "Nothing done yet"),
        ("search spot 2 for a clue", "Leave which card at spot 2?"),
        ("swap bob green i need the cook", "Give which card"),
        ("search 4, i think its the cook", "Leave which card"),
        ("search 4 cook did it", "Leave which card"),
        ("search 4, cook stays with me", "Leave which card"),
        ("search 4 but hold on to my foul play", "Leave which card"),
        ("search spot 4, need a foul play", "Leave which card"),
        ("search 4 to get a fair play", "Leave which card"),
        ("search 4 for a herring", "Leave which card"),
        ("search 4 where the herring was", "Do you want to"),
        ("discard something, i need the cook", "Discard which card?"),
        ("discard all but the cook", "Discard which card?"),
        ("discard cook and herring", "Discard which card?"),
        ("steal bob green and search 4", "Which play?"),
    ],
)
def test_what_is_partial_doubtful_or_asked_gets_a_question(turn, text, question):
    reply = meaning(text, turn)
    assert reply.asks
    assert question in turn.sentences(reply.says)


@pytest.mark.parametrize(
    "text",
    [
        "1 or 2?", "1 2", "2?", "12", "0", "not 2", "in 2", "me 2", "back in 2 mins", "2pm", "$2", "<3", "+1",
        "I have 2 kids", "see you at 3", "gotta drop the kids off", "what a steal", "can you ask Bob about dinner",
        "walk around the block", "the cook is ill today", "I'm away right now and will reply later",
        "I'll be away", "pause it later", "leav", "awya", "going to leave soon", "cool", "crop",
        "nice steal Bob, the green one", "Bob can steal green", "Bob will steal green", "Bob is stealing", "thanks Nick",
        "I'm new here", "new phone", "this is new", "nice name", "is this a new number?", "got a new phone", "I need a new card", "thanks again",
    ],
)  # fmt: skip
def test_small_talk_never_makes_a_move(turn, text):
    assert not isinstance(meaning(text, turn), Command | Enter | NewSetting)


@pytest.mark.parametrize(
    ("text", "look"),
    [
        ("What does foul play do?", Look(Page.RULES, kind=Kind.FOUL_PLAY)),
        ("rules block", Look(Page.RULES, kind=Kind.BLOCK)),
        ("how do I win", Look(Page.RULES)),
        ("whats my hand", Look(Page.HAND)),
        ("whose turn is it?", Look(Page.STATUS)),
        ("is it my turn", Look(Page.STATUS)),
        ("who has blue?", Look(Page.TABLE)),
        ("how many cards does bob have", Look(Page.TABLE)),
        ("who is the killer", Look(Page.NOTES)),
        ("what did bob do", Look(Page.LOG)),
        ("hnad", Look(Page.HAND)),
        ("show table", Look(Page.TABLE)),
        ("suspects cook", Look(Page.SUSPECTS, COOK)),
        ("what happened?", Look(Page.LOG)),
        ("??", Look(Page.HELP)),
        ("HELP", Look(Page.HELP)),
        ("BOARD NEW", Look(Page.BOARD, renew=True)),
        ("RULES bad cop", Look(Page.RULES, topic=Topic.BAD_COP)),
        ("what's a deputy?", Look(Page.RULES, topic=Topic.DEPUTY)),
        ("SUSPECT Cook", Look(Page.SUSPECTS, COOK)),
        ("any advice?", Look(Page.HINT)),
        ("info", Look(Page.HELP)),
        ("so a waltz means musical?", Look(Page.SUSPECTS)),
        ("who's musical?", Look(Page.SUSPECTS)),
        ("suspect", Look(Page.SUSPECTS)),
        ("so its cook or major", Look(Page.SUSPECTS)),
        ("why would i want a green", Look(Page.RULES)),
        ("if I give away my green clue do I forget it?", Look(Page.RULES, kind=Kind.CLUE)),
        ("can i steal the baker", Look(Page.RULES, kind=Kind.FOUL_PLAY)),
    ],
)
def test_a_question_about_the_game_is_a_look_up(turn, text, look):
    assert meaning(text, turn) == look


@pytest.mark.parametrize(
    "text",
    [
        "Block!!",
        "BLOCK IT",
        "blok",
        "blcok",
        "block ann",
        "use my block",
        "I block",
        "block the steal",
        "yes block",
        "block, I'm driving",
        "stop her",
        "hell no",
        "haha leave me alone Ann! BLOCK",
        "BLOCK\nBob",
    ],
)
def test_a_block_is_a_block(window, text):
    assert meaning(text, window) is Order.BLOCK


@pytest.mark.parametrize(
    "text",
    [
        "should I block?",
        "block?",
        "black",
        "clock",
        "block or pass",
        "block cy",
        "maybe block",
        "nice block",
        "I have a block",
        "Ann can block",
        "yes",
        "no",
    ],
)
def test_what_only_mentions_a_block_spends_nothing(window, text):
    assert isinstance(meaning(text, window), Reply | Look | None)


@pytest.mark.parametrize("text", ["don't block", "no block", "let her try", "allow it"])
def test_a_pass_is_a_pass(window, text):
    assert meaning(text, window) is Order.PASS


@pytest.mark.parametrize(
    "text",
    [
        "Liked “Your turn, by 2:45pm.\n1 Steal Bob's green”",
        "Loved “Ann is stealing your green. Reply BLOCK by 2:20pm, or do nothing.”",
        "\u200a\u200b👍\u200b to “\u200aAnn is stealing your green. Reply BLOCK by 2:20pm.\u200a”\u200a",
        'Reacted 😂 to "Ann is stealing your green. Reply BLOCK by 2:20pm, or do nothing."',
        "Removed a like from “Reply BLOCK”",
        "Laughed at “Reply STOP to opt out",
        "A aimé « Ann is stealing your green. Reply BLOCK »",
        "Le gustó “Ann is stealing your green. Reply BLOCK”",
        "Liked an image",
        "I’m driving with Focus turned on. I’ll see your message when I get where I’m going.",
        "(I’m not receiving notifications. If this is urgent, reply “urgent” to send a notification.)",
        "Auto-reply: in a meeting until 3",
        "Sorry, I can't talk right now.",
        "I'm away right now and will reply later",
        "thanks", "Thank you!", "lol ok", "👍", "haha nice one",
    ],
)  # fmt: skip
def test_reactions_auto_replies_and_thanks_get_no_answer(window, turn, text):
    assert isinstance(meaning(text, window), React | None)
    assert isinstance(meaning(text, turn), React | None)


@pytest.mark.parametrize(
    "text",
    [
        "Stop ", "STOP!", "Quit", "cancel", "stop all", "opt out", "please stop", "stop texting me",
        "Don't text me again", "who is this, stop sending me these", "no more texts", "unsubscribe me",
        "STOP\nSent from my iPhone", "wrong number", "I'm driving, stop texting me",
        "STOP\nAnn Lee", "unsub", "ARRÊT", "BAJA", "PARAR", "you have the wrong number",
    ],
)  # fmt: skip
def test_an_opt_out_is_recognised_in_plain_words(turn, text):
    expected = OptOut(keyword=text in ("Stop ", "Quit", "cancel"))
    assert intent_of(text, None, turn.case)[0] == intent_of(text, turn)[0] == expected


@pytest.mark.parametrize(
    "text",
    [
        "stop Ann",
        "stop it",
        "don't stop",
        "cancel plan",
        "the end",
        "oops wrong number",
        "take me off guard",
        "she told him to stop texting her lol",
        "dont text me after 10pm",
    ],
)
def test_stopping_a_rival_is_not_an_opt_out(turn, text):
    assert not isinstance(intent_of(text, turn)[0], OptOut)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Join maple 42 Zoë", {"code": "MAPLE42", "name": "Zoe"}),
        ("maple42", {"code": "MAPLE42", "name": None}),
        ("JOIN MAPLE-42, I'm josé", {"code": "MAPLE42", "name": "José"}),
        ("John join maple42", {"code": "MAPLE42", "name": "John"}),
        (
            "Play Good Cop with me: text JOIN MAPLE42 to +12025550100",
            {"code": "MAPLE42", "name": None},
        ),
        ("new game", {"way": Way.NEW, "name": None}),
        ("NEW quick mary ann BAD", {"name": "MaryAnn", "quick": True, "mode": "bad"}),
        ("new Brad live", {"name": "Brad", "pace": "live", "mode": "good"}),
        ("new Olive quik", {"name": "Olive", "pace": "day", "quick": True}),
        ("New Hank pumpkin", {"name": "Hank", "case": "pumpkin"}),
        ("NEW Ann\n-- \nsent from my phone", {"name": "Ann"}),
        ("solo Rob 🕵️", {"way": Way.SOLO, "name": "Rob"}),
        ("new Joan", {"way": Way.NEW, "name": "Joan"}),
        ("new Ann Quirk", {"name": "AnnQuirk", "quick": False}),
        ("new game with friends", {"name": None}),
        ("hi Ann told me to text join maple42", {"code": "MAPLE42", "name": None}),
        ("play again", {"way": Way.AGAIN, "name": None}),
        ("On my way! JOIN MAPLE42 Bob", {"code": "MAPLE42", "name": "Bob"}),
        ("SOLO Ann SLEUTH", {"way": Way.SOLO, "name": "Ann", "sleuth": True}),
        ("NEW प्रिया", {"name": "Priya"}),
        ("NEW Дима", {"name": "Dima"}),
    ],
)
def test_getting_to_a_table(turn, text, fields):
    entry = meaning(text, None, turn.case)
    assert {name: getattr(entry, name) for name in fields} == fields


@pytest.mark.parametrize(
    "text",
    ["hi", "I'm new here", "what is this", "start", "SLEUTH", "sleuth please", "BAD", "cases"],
)
def test_a_stranger_is_welcomed(text):
    assert "SOLO" in Party().text("Ann", text)["Ann"][0]


@pytest.mark.parametrize(
    "text", ["Join zoom 12", "Join table 12", "JOIN NOW", "JOIN", "join maple42"]
)
def test_on_a_shared_number_a_join_is_bare_or_has_a_code_of_ours(turn, text):
    intent, _ = intent_of(text, None, turn.case)
    assert plainly.asks_to_play(text, intent) is (text in ("JOIN", "join maple42"))


def test_only_the_two_ends_of_a_long_text_are_read(turn):
    padding = "and so the day went by " * 30
    entry = meaning(f"{padding}join otter17 {padding}JOIN MAPLE42", None, turn.case)
    assert entry.code == "MAPLE42"


def test_a_city_with_new_in_its_name_opens_no_table(turn):
    assert meaning("ZONE New York", turn) == SetZone("America/New_York")


@pytest.mark.parametrize(("mode", "more"), [("", []), ("BAD", [Card.A2, Card.A3, Card.B4])])
def test_every_move_is_understood_as_our_own_texts_word_it(mode, more):
    hand = [*EVERY_CARD, Card.FAIR_PLAY_BLUE, Card.CRIME_SCENE_GREEN, *more]
    reader = renderer_of(Party().deal(mode, **HANDS | {"Ann": hand}), 0)

    def words(move):
        return reader.render(describing.move(move, reader.briefing.view))

    for move in turn_moves(reader.briefing.view):
        if not isinstance(move, Solve):
            understood = meaning(words(move), reader)
            assert isinstance(understood, MakeMove), words(move)
            assert words(understood.move) == words(move)


GAME_WORDS = st.sampled_from(
    [
        *COMMAND_WORDS,
        *sorted(AROUND_A_MOVE | HEDGES),
        "bob",
        "cy",
        "cook",
        "jam",
        "4",
        "0",
        "?",
        "\n",
    ]
)


@seed(1)
@settings(max_examples=600, deadline=None, database=None)
@given(text=st.text(max_size=80) | st.lists(GAME_WORDS, max_size=7).map(" ".join))
def test_no_text_crashes_the_reader_or_comes_to_an_illegal_move(turn, window, text):
    for reader in (turn, window):
        intent = meaning(text, reader)
        if isinstance(intent, MakeMove) and not isinstance(intent.move, Solve):
            assert intent.move in turn_moves(reader.briefing.view)
    meaning(text, None, turn.case)


def test_any_text_of_ours_quoted_in_a_reaction_does_nothing(turn, window):
    games = [
        *simulate(Offline(1), Scenario(3, 1), 2, 1),
        *simulate(Offline(1), Scenario(bad=True), 1, 1),
    ]
    ours = {line.body for game in games for line in game.transcript if isinstance(line, Delivered)}
    assert len(ours) > 100
    for form in ("Liked “{}”", 'Reacted 👍 to "{}"', "\u200b❤️\u200b to “{}”", "Gefällt „{}“"):
        for body in ours:
            assert isinstance(meaning(form.format(body), turn), React | None)
            assert isinstance(meaning(form.format(body), window), React | None)
