import pytest

from smsgame.gsm import outside_gsm
from tests.conversation.party import Party


def test_friends_gather_and_each_is_dealt_a_private_hand():
    party = Party()
    party.script("""
        Ann > hi
        Ann < Good Cop is a detective card game ... Msg & data rates may apply. Reply STOP to opt out, HELP for help.
        Ann > new game
        Ann < What's your name? ...
        Ann > I'm Ann
        Ann < Table open, Ann! Forward this ... to +12025550100 ... Not 9am for you? Text ZONE and your city.
        Ann > DEAL
        Ann < It takes at least 2 detectives. ...
        Bob > CODE
        Bob < What's your name? ... Reply STOP ...
        Bob > Hank
        Bob < You're in, Hank! ... Ann will deal.
        Ann < Hank joined. ... Text DEAL when all are in.
        Bob > deal
        Bob < Only the host can do that. ...
        Ann > add a bot
        Ann < Robo joined. At table ...: Ann, Hank, Robo (bot). ...
        Ann > Start
        Ann < ... Lord Plumley ... then SOLVE. ... Hand: ...
        Bob < ... Lord Plumley ... then SOLVE. ... Hand: ...
        Cy > JOIN CODE Cy
        Cy < The cards are dealt, so I've asked the host ...
        Ann < ... Cy is late, and asks for Robo's seat. ...
    """)


def test_join_alone_asks_for_the_code():
    Party().lobby("Ann").script("""
        Bob > JOIN Bob
        Bob < What's the table's code? ...
        Bob > CODE
        Bob < You're in, Bob! ...
        Ann < Bob joined. ...
    """)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("ann", "Someone here is called Ann"),
        ("Green", "That name would be read as a word of the game"),
        ("Board", "That name would be read as a word of the game"),
        ("Steal", "That name would be read as a word of the game"),
        ("Bartholomew Smith", "A name can have up to 12"),
        ("2pac", "A name must start with a letter"),
    ],
)
def test_a_name_that_could_be_mistaken_is_refused_and_asked_for_again(name, why):
    Party().lobby("Ann").script(f"""
        Bob > JOIN CODE {name}
        Bob < {why}... What else can I call you? ...
        Bob > Bob
        Bob < You're in, Bob! ...
        Ann < Bob joined. ...
    """)


@pytest.mark.parametrize(
    "name", ["Zoë", "èva", "李明", "Bo\nHand:", "evil.com", "{{Bo}}", "Ørjan😀"]
)
def test_no_name_leaves_gsm_7_or_forges_a_line_or_a_link(name):
    party = Party().lobby("Ann")
    inbox = party.text("Bob", f"JOIN {party.code} {name}")
    [joined] = inbox["Ann"]
    assert not outside_gsm(joined + inbox["Bob"][0])
    assert joined.split(" joined.")[0].isalnum()


def test_the_table_seats_five():
    Party().lobby("Ann", "Bob", "Cy", "Di", "Ed").script("""
        Flo > JOIN CODE Flo
        Flo < That table is full. I'll text you its ending, ...
        Ann > BOT
        Ann < That table is full ...
    """)


def test_the_host_can_kick_and_the_role_passes_on():
    Party().lobby("Ann", "Bob", "Cy").script("""
        Ann > KICK Cy
        Ann < Cy has gone. At table ...: Ann, Bob. ...
        Cy < The host removed you ...
        Ann > LEAVE
        Ann < Leave this table? Reply SURE, or UNDO to stay.
        Ann > sure
        Ann < You've left the table. ...
        Bob < ... Ann has gone. You are now the host. ...
        Cy > JOIN CODE
        Cy < The host removed you from that table, so you can't join it again.
        Ann > JOIN CODE
        Ann < You're in, Ann! / At table ...: Bob, Ann. Bob will deal.
        Bob < Ann joined. ...
    """)


def test_a_phone_is_at_one_table_but_any_game_replaces_a_solo_one():
    party = Party().lobby("Ann", "Bob")
    party.script("""
        Bob > NEW
        Bob < You're already at a table. ...
        Cy > SOLO Cy
        Cy < ... Lord Plumley ...
        Cy > JOIN CODE
        Cy < You're in, Cy! ...
        Ann < Cy joined. ...
    """)


def test_a_solo_game_has_no_clock_and_expires_in_silence():
    party = Party()
    party.text("Ann", "SOLO Ann")
    party.script("""
        ~ 8d
        Ann > HAND
        Ann < You're not in a game. ...
    """)


def test_a_lobby_that_hears_from_no_one_for_a_week_closes_and_its_code_dies():
    Party().lobby("Ann").script("""
        ~ 6d
        ~ 1d
        Ann < The table closed before the deal: no one has texted for a week. ...
        Bob > JOIN CODE Bob
        Bob < No table has the code ...
    """)


def test_settings_are_confirmed_and_remembered():
    Party().script("""
        Ann > NAME annie
        Ann < You're now Annie. ...
        Ann > ZONE Los Angeles
        Ann < Zone set to America/Los Angeles, where it's 6am.
        Ann > zone Narnia
        Ann < Your zone is America/Los_Angeles. To change it ...
        Ann > QUIET 10pm - 7am
        Ann < Quiet from 22:00 to 7:00...
        Ann > quiet 18-9
        Ann < Your quiet hours: 22-7. ... 12 apart at most...
        Ann > GUARD all
        Ann < GUARD ALL: ...
        Ann > STATS
        Ann < You haven't finished a game yet.
        Ann > NEW
        Ann < Table open, Annie! ... Not 6am for you? ...
        Ann > guard
        Ann < You're on GUARD ALL. ...
    """)


def test_a_setting_named_alone_takes_its_value_next_and_loses_no_join():
    Party().lobby("Ann").script("""
        Ann > zone
        Ann < Your zone is ...
        Ann > I am in Chicago
        Ann < Zone set to America/Chicago...
        Bob > JOIN CODE
        Bob < What's your name? ...
        Bob > zone Denver
        Bob < Zone set to America/Denver...
        Bob > one sec
        Bob < What's your name? ...
        Bob > Will
        Bob < You're in, Will! Not 7am for you? ...
        Ann < Will joined. ...
    """)


def test_lobby_talk_does_nothing_unasked_and_the_host_hears_who_leaves():
    Party().lobby("Ann", "Bob").script("""
        Ann > Bob is a bot
        Ann > nice kick Bob
        Ann > kick
        Ann < Remove whom? ...
        Ann > maybe we should start the game
        Ann < Nothing done yet. Do you want to deal the cards now? ...
        Bob > leave
        Bob < ...
        Bob > sure
        Bob < You've left ...
        Ann < Bob has gone. ...
    """)


def test_only_a_plain_command_replaces_a_solo_game_unasked():
    party = Party()
    party.text("Ann", "SOLO Ann")
    party.script("""
        Ann > new phone
        Ann > I want to host a game for my friends
        Ann < Give up this table for another? ...
        Ann > no
        Ann < OK, never mind that. ...
        Ann > NEW Ann
        Ann < Table open, Ann! ...
    """)


def test_a_kick_in_plain_words_is_asked_about():
    Party().lobby("Ann", "Bob", "Cy").script("""
        Ann > please take Cy off the table
        Ann < Nothing done yet. Do you want to remove Cy from the table? ...
        Ann > yes
        Ann < Cy has gone. ...
        Cy < The host removed you ...
    """)


def test_a_question_about_a_kick_does_not_outlive_the_seats_number():
    party = Party().lobby("Ann", "Bob", "Cy", "Di")
    party.text("Ann", "please take Cy off the table")
    party.text("Bob", "LEAVE")
    party.text("Bob", "SURE")
    assert list(party.text("Ann", "SURE")) == ["Ann"]
    assert len(party.offline.table_of(party.phones["Ann"]).seats) == 3


@pytest.mark.parametrize(
    ("answer", "name"),
    [("Me llamo Lucía", "Lucia"), ("mary ann", "MaryAnn"), ("it's Hank, thanks", "Hank")],
)
def test_a_forwarded_invitation_is_asked_for_a_name(answer, name):
    Party().lobby("Ann").script(f"""
        Bob > Fwd: Play Good Cop with me: text JOIN CODE to +12025550100
        Bob < What's your name? ...
        Bob > {answer}
        Bob < You're in, {name}! ...
        Ann < {name} joined. ...
    """)


def test_a_doubtful_opt_out_is_asked_about_and_ok_is_not_enough():
    Party().lobby("Ann", "Bob").script("""
        Bob > stop texting me for today
        Bob < Do you want no more texts from Good Cop? ...
        Bob > ok
        Bob < Do you want no more texts from Good Cop? ...
    """)
