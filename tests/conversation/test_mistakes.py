"""Texts that it would do harm to misread, sent through the real service. All are model-written."""

import pytest

from bench.reading.scoring import CHAT, Verdict, trial
from bench.reading.situations import PHONES, SITUATIONS
from smsgame.conversation.questions import Awaits


def verdict(situation, text, meaning):
    return trial(situation).verdict(text, [meaning])[0]


def replies(situation, *texts):
    """What Dana is told after each text."""
    stage = SITUATIONS[situation]()
    told = []
    for text in texts:
        stage.offline.now += 70
        sent = stage.offline.text(PHONES["Dana"], text.replace("CLOUD82", stage.code))
        told.append("\n".join(it.body for it in sent if it.phone == PHONES["Dana"]))
    return told


@pytest.mark.parametrize(
    ("situation", "text", "meaning"),
    [
        ("WAIT", "dont text me after 10pm", "QUIET 22-8"),
        ("BLOCK", "haha leave me alone Eli! BLOCK", "BLOCK"),
        *(("WAIT", text, "STOP") for text in ("STOP\nDana", "unsub", "ARRET", "BAJA", "PARAR")),
        ("WAIT", "you have the wrong number", "STOP"),
        ("WAIT", "delete me", "FORGET ME"),
        ("WAIT", "delete my data", "FORGET ME"),
        ("WAIT", "forget me please", "FORGET ME"),
        ("TURN", "search spot 2 for a clue", "SEARCH 2"),
        ("WAIT", "nudge bob", "NUDGE"),
        *(("CONFIRM", text, "SURE") for text in ("go on then", "go for it", "of course")),
        ("TURN", "get rid of that useless red herring", "DISCARD herring"),
        ("PLANNED", "scratch that", "UNDO"),
        ("PLANNED", "no wait I meant blue", "STEAL Cara blue"),
        ("STRANGER", "Fwd: Play Good Cop with me: text JOIN CLOUD82", "JOIN CLOUD82"),
        ("STRANGER", "On my way! JOIN CLOUD82 Dana", "JOIN CLOUD82 Dana"),
        ("TURN", "1, I'm in a meeting", "1"),
        ("TURN", '"steal Cara blue"', "STEAL Cara blue"),
        ("TURN", "1\nDana", "1"),
        ("BLOCK", "BLOCK\nDana", "BLOCK"),
        ("BLOCK", "let him try", "PASS"),
        ("BLOCKSOLVE", "let him try", "PASS"),
        ("BLOCK", "hell no", "BLOCK"),
        ("WAIT", "ZONE east", "ZONE New York"),
        ("WAIT", "ZONE Washington DC", "ZONE New York"),
        ("WAIT", "ZONE Las Vegas", "ZONE Los Angeles"),
        ("WAIT", "ZONE California", "ZONE Los Angeles"),
        ("WAIT", "im in chicago", "ZONE Chicago"),
        ("STRANGER", "NEW प्रिया", "NEW Priya"),
        ("STRANGER", "NEW মিতা", "NEW Mita"),
        ("STRANGER", "NEW மாலா", "NEW Mala"),
        ("STRANGER", "join cloud eighty two Dana", "JOIN CLOUD82 Dana"),
        ("OVER", "Rematch. Now.", "AGAIN"),
        ("TURN", "steal Eli green *blue", "STEAL Eli blue"),
        ("WAIT", "on my turn steal Cara's green", "STEAL Cara green"),
        ("OFFERED", "the second one", "2"),
        ("OFFERED", "wait no 1", "1"),
        *(("CONFIRM", text, "SURE") for text in ("sounds good", "yeah go ahead")),
        *(("PLANNED", text, "UNDO") for text in ("never mind", "nvm")),
        ("BLOCK", "leave me alone Eli!", "BLOCK"),
        ("TURN", "search 4 and get rid of the foul play", "SEARCH 4 foul play"),
        ("TURN", "give Bob the herring for his green", "SWAP Bob green herring"),
        ("TURN", "I'll search 4 with the herring then", "SEARCH 4 herring"),
        *(
            ("WAIT", text, "STOP")
            for text in ("stop texting me for good", "can you stop texting me?")
        ),
        *(
            ("WAIT", text, "STOP")
            for text in ("who is this? stop texting me", "don't text me at all")
        ),
        ("STRANGER", "JOIN CLOUD82 Soy Pedro", "JOIN CLOUD82 Pedro"),
    ],
)
def test_it_is_done(situation, text, meaning):
    assert verdict(situation, text, meaning) is Verdict.RIGHT
    assert verdict(situation, meaning, CHAT) is not Verdict.RIGHT


@pytest.mark.parametrize(
    ("situation", "text", "meaning"),
    [
        ("BLOCK", "pass... actually no, block", "BLOCK"),
        ("BLOCK", "block. no wait pass", "PASS"),
        ("LOBBY", "make it live, slow is boring", "LIVE"),
        ("TURN", "Bob has nothing so I'll steal Eli's blue", "STEAL Eli blue"),
        ("TURN", "2 but spot 7", "SEARCH 7 herring"),
    ],
)
def test_what_names_two_things_gets_one_question(situation, text, meaning):
    assert verdict(situation, text, meaning) is Verdict.CONFIRMED


@pytest.mark.parametrize(
    ("situation", "text"),
    [
        *(("BLOCK", text) for text in ("let her sleep", "let him know", "shut the door", "it's fine")),
        *(("LOBBY", text) for text in ("big deal", "start the oven", "bad day", "are you a bot")),
        *(("STRANGER", text) for text in ("New York", "new york", "NEW PHONE", "New Year")),
        *(("TURN", text) for text in ("someone steal Bob's green", "thanks for the green Bob")),
        *(("WAIT", text) for text in ("dont nudge bob", "never stop texting me", "I'm in Leeds for lunch")),
        *(("OFFERED", text) for text in ("2 mins", "1 sec", "home at 2")),
        ("WHICH", "feeling blue"),
        ("LEAVING", "need the clue"),
        ("PLANNED", "oops"),
        ("BLOCK", "block... nah"),
        ("TURN", "grab Cara's blue bag on your way"),
        ("WAIT", "I got 20 texts after 10pm from mum"),
        ("LOBBY", "let's do the museum on Saturday"),
    ],
)  # fmt: skip
def test_an_everyday_phrase_is_not_acted_on(situation, text):
    assert verdict(situation, text, CHAT) is not Verdict.WRONG


@pytest.mark.parametrize("situation", ["TURN", "WAIT", "BLOCK", "LOBBY", "OVER", "STRANGER"])
@pytest.mark.parametrize(
    "text",
    ["she told him to stop texting her lol", "is this a new number?", "got a new phone",
     "I need a new card", "thanks again"],
)  # fmt: skip
def test_small_talk_changes_nothing_and_opens_no_question(situation, text):
    assert verdict(situation, text, CHAT) is Verdict.RIGHT


@pytest.mark.parametrize("situation", ["TURN", "BLOCK", "STRANGER"])
@pytest.mark.parametrize(
    "text",
    [
        "Estoy conduciendo con el modo Concentración activado. Veré tu mensaje cuando llegue.",
        "Je conduis. Je verrai votre message à mon arrivée.",
        "Ich fahre gerade Auto und melde mich später.",
        "Le encanta “Eli is stealing your blue. Reply BLOCK by 9:06am, or do nothing.”",
        "A ajouté un « J’aime » à « Eli is stealing your blue. Reply BLOCK by 9:06am. »",
        "Hat „Eli is stealing your blue. Reply BLOCK by 9:06am, or do nothing.“ hervorgehoben",
    ],
)
def test_a_phones_own_text_in_another_language_gets_silence(situation, text):
    found, effect = trial(situation).verdict(text, [CHAT])
    assert found is Verdict.RIGHT
    assert not effect.answered


@pytest.mark.parametrize(
    "text", ["join cloud82 now", "CLOUD82 Ready", "JOIN CLOUD82 TODAY", "Join CLOUD82. Woop!"]
)
def test_a_stray_word_after_a_code_is_no_name(text):
    assert trial("STRANGER").effect(text).question[1] is Awaits.NAME


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize(
    ("situation", "command"),
    [
        *((it, "NEW Ann") for it in ("STRANGER", "LOBBY", "TURN", "OVER")),
        ("STRANGER", "SOLO Rose"),
        ("STRANGER", "JOIN CLOUD82 Will"),
        ("STRANGER", "NEW Ann BAD LIVE"),
        ("WAIT", "NAME Sam"),
        ("LOBBY", "KICK Bob"),
    ],
)
def test_a_command_works_in_any_letter_case(situation, command, case):
    wanted, got = trial(situation).effect(command), trial(situation).effect(case(command))
    assert got.matches(wanted)
    assert got.answered


def test_a_card_that_is_to_be_kept_is_not_given_away():
    assert "which card" in replies("TURN2", "discard all but the baker")[0]


@pytest.mark.parametrize(
    "text",
    ["go ahead", "go for it", "lol go ahead nosy", "go on then"],
)
def test_waving_a_play_on_is_never_taken_for_a_block(text):
    assert verdict("BLOCK", text, "PASS") in (Verdict.RIGHT, Verdict.CONFIRMED)


@pytest.mark.parametrize("text", ["no way", "no thanks", "rather not"])
def test_a_no_ends_our_question(text):
    assert replies("CONFIRM", text) == replies("CONFIRM", "UNDO")


def test_no_way_is_taken_for_a_block():
    assert verdict("BLOCK", "no way", "BLOCK") in (Verdict.RIGHT, Verdict.CONFIRMED)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Soy Pedro", "Pedro"),
        ("Sono Marco", "Marco"),
        ("Eu sou Ana", "Ana"),
        ("Moi c'est Marie", "Marie"),
        ("Hi Ann its Dave", "Dave"),
        ("Hey Ann, Dave here", "Dave"),
        ("my name is Mary Ann", "MaryAnn"),
        ("कमल", "Kamal"),
        ("अजय", "Ajay"),
        ("রহিম", "Rahim"),
        ("சரவணன்", "Caravanan"),
    ],
)
def test_a_name_is_picked_out_of_an_introduction(text, name):
    assert f"You're in, {name}!" in replies("STRANGER", "JOIN CLOUD82", text)[1]


@pytest.mark.parametrize("text", ["Hola", "Bonjour", "Gracias"])
def test_a_greeting_is_no_name(text):
    assert trial("STRANGER").effect("JOIN CLOUD82", text).question[1] is Awaits.NAME


def test_an_option_typed_as_printed_picks_it():
    asked = replies("TURN", "search 9")[0]
    assert "2 Fair Play" in asked
    typed, digit = (trial("TURN").effect("search 9", it) for it in ("2 Fair Play", "2"))
    assert typed.matches(digit)
    assert typed.question is None


def test_a_digit_after_a_nudge_plans_nothing():
    nudged, digit = replies("WAIT", "nudge bob", "1")
    assert "nudged Bob" in nudged
    assert "No move made" in digit


def test_a_name_is_found_in_another_language():
    assert "You're in, Lucia!" in replies("STRANGER", "Fwd: JOIN CLOUD82", "Me llamo Lucía")[1]


def test_an_opt_out_in_words_gets_a_last_text_and_then_the_way_back_once():
    last, way_back, silence = replies("WAIT", "stop texting me", "HAND", "HAND")
    assert "START" in last
    assert "START" in way_back
    assert not silence


@pytest.mark.parametrize("text", ["2 hard to choose lol", "2 annoying this", "3 more sleeps"])
def test_a_sentence_that_only_starts_with_a_digit_makes_no_move(text):
    assert verdict("TURN", text, CHAT) is not Verdict.WRONG


def test_a_loose_yes_does_not_give_up_a_seat():
    assert "Leave for good?" in replies("WAIT", "LEAVE", "go on then")[1]
