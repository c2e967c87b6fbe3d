import re
import shutil
import sqlite3
import stat
import threading
import time
from contextlib import closing
from functools import partial

import pytest

from smsgame.cli import cli, existing
from smsgame.sandbox.offline import Offline
from smsgame.service import Service

ANN, BOB, CY = "+12025550101", "+12025550102", "+12025550103"
DATABASE_VERBS = [["games"], ["games", "--close", "x"], ["forget", ANN], ["backup", "copy.db"]]


def deal(world):
    """Ann and Bob start a game. Returns every text that they get."""
    texts = world.text(ANN, "NEW Ann")
    code = re.search(r"JOIN (\w+)", texts[0].body)[1]
    return texts + world.text(BOB, f"JOIN {code} Bob") + world.text(ANN, "DEAL")


def table_ids(listing):
    return re.findall(r"^  (\S+)  ", listing, re.MULTILINE)


def sql(statement, file="smsgame.db"):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def test_games_says_whom_each_table_waits_for_and_shows_no_hand_or_number(world, smsgame):
    mover = next(text.phone for text in deal(world) if "Your turn" in text.body)
    name = "Ann" if mover == ANN else "Bob"
    world.text(CY, "NEW Cy")
    listing = smsgame("games")
    assert re.search(f"waits for {name} to move, 4[45] min left", listing)
    assert "waits for Cy to deal" in listing
    assert "Ann ***0101, Bob ***0102" in listing
    assert "202555" not in listing
    hand = re.search(r"Hand: (.*)", world.text(CY, "SOLO")[-1].body)[1].split(", ")
    assert not [card for card in hand if card in smsgame("games").replace("any Block", "")]
    assert "and 1 more" in smsgame("games", "--limit", "1")


def test_games_sets_todays_spending_against_the_budget(world, smsgame, monkeypatch):
    monkeypatch.setattr(existing, "Service", partial(Service, clock=lambda: world.now))
    sent = sum(text.segments for text in deal(world))
    listing = smsgame("games", SMSGAME_DAILY_SEGMENTS=str(sent), SMSGAME_SEGMENT_PRICE="1")
    assert f"segments sent {sent} of {sent} (100%), held for games " in listing
    assert f"texts received 3, about ${sent}.02" in listing
    assert "No new game can start until" in listing
    assert "clocks are stopped" in smsgame("games", SMSGAME_DAILY_SEGMENTS=str(sent * 100 // 115))
    assert "No new game" not in smsgame("games")


def test_closing_a_table_tells_its_players(world, smsgame, refusal):
    deal(world)
    [table_id] = table_ids(smsgame("games"))
    smsgame("games", "--close", table_id)
    world.now = time.time()
    assert {text.phone for text in world.drain() if "operator closed" in text.body} == {ANN, BOB}
    assert "Open tables: 0" in smsgame("games")
    assert "No open table" in refusal("games", "--close", table_id)


def test_closing_and_reopening_at_once_is_refused(refusal):
    assert "either --close or --reopen" in refusal("games", "--close", "a", "--reopen", "b")


def test_a_table_set_aside_is_reopened_only_if_it_now_works(world, smsgame, refusal):
    deal(world)
    [table_id], [(state,)] = table_ids(smsgame("games")), sql("SELECT hex(state) FROM game_table")
    assert "No table set aside" in refusal("games", "--reopen", table_id)
    sql("UPDATE game_table SET state = x'00'")
    world.text(ANN, "HAND")
    assert "stays set aside" in refusal("games", "--reopen", table_id)
    sql(f"UPDATE game_table SET state = x'{state}'")
    assert "Reopened" in smsgame("games", "--reopen", table_id)
    assert "Open tables: 1" in smsgame("games")


def test_a_broken_table_is_listed_and_can_be_deleted(world, smsgame):
    deal(world)
    sql("UPDATE game_table SET state = x'00'")
    assert "unreadable" in smsgame("games")
    sql("UPDATE game_table SET fault = 'KeyError at rules.py:1', ended_at = 1, due_at = NULL")
    listing = smsgame("games")
    assert re.search("Set aside.*\n.*KeyError", listing)
    smsgame("games", "--close", *table_ids(listing))
    assert "Set aside" not in smsgame("games")


def test_forget_leaves_no_trace_of_the_name_or_number(world, smsgame):
    deal(world)
    assert "Erased ***0102" in smsgame("forget", "+1", "(202)", "555-0102")
    assert "Bob" not in smsgame("games")
    stored = repr(sql("SELECT * FROM player") + sql("SELECT * FROM game_table"))
    assert BOB not in stored
    assert "Bob" not in stored
    assert "nothing to erase" in smsgame("forget", BOB)


def test_an_opt_out_outlives_forget(world, smsgame):
    world.text(ANN, "NEW Ann")
    world.text(ANN, "STOP")
    smsgame("forget", ANN)
    assert world.text(ANN, "NEW Ann") == []


def test_forget_does_not_guess_the_country(world, refusal):
    assert "country code" in refusal("forget", "2025550101")


def test_a_backup_taken_mid_game_is_private_and_can_be_played_on(world, smsgame, folder):
    deal(world)
    [table] = world.text(ANN, "TABLE")
    smsgame("backup", "copy.db")
    assert stat.S_IMODE((folder / "copy.db").stat().st_mode) == 0o600
    world.store.close()
    for file in folder.glob("smsgame.db*"):
        file.unlink()
    shutil.copy("copy.db", "smsgame.db")
    restored = Offline(now=world.now, database_url="sqlite:///smsgame.db")
    assert restored.text(ANN, "TABLE")[0].body == table.body
    assert any("Time ran out" in text.body for text in restored.run_until(world.now + 7200))
    restored.store.close()


def test_a_backup_taken_while_moves_arrive_is_consistent(world, smsgame):
    def open_tables():
        for line in range(101, 161):
            world.receive(f"+1202555{line:04}", "NEW Ann")

    writer = threading.Thread(target=open_tables)
    writer.start()
    copies = [f"copy{number}.db" for number in range(5)]
    for copy in copies:
        smsgame("backup", copy)
    writer.join()
    for copy in copies:
        assert sql("PRAGMA integrity_check", copy) == [("ok",)]
        assert len(sql("SELECT id FROM game_table", copy)) == len(
            sql("SELECT * FROM inbound", copy)
        )


def test_a_backup_never_overwrites(world, refusal, folder):
    (folder / "copy.db").write_text("precious")
    assert "already exists" in refusal("backup", "copy.db")
    assert (folder / "copy.db").read_text() == "precious"
    assert "cannot be written" in refusal("backup", "no/such/folder.db")


def test_a_backup_of_postgresql_points_to_pg_dump(refusal, folder):
    assert "pg_dump" in refusal("backup", "copy.db", DATABASE_URL="postgres://db.example/game")
    assert not list(folder.iterdir())


@pytest.mark.parametrize("verb", DATABASE_VERBS, ids=" ".join)
def test_a_verb_creates_nothing_where_there_is_no_usable_database(verb, refusal, folder):
    assert "There is no database" in refusal(*verb)
    assert not list(folder.iterdir())
    for content in ("", "not a database, " * 100):
        (folder / "smsgame.db").write_text(content)
        assert "database" in refusal(*verb)
        assert [file.name for file in folder.iterdir()] == ["smsgame.db"]


@pytest.mark.parametrize("verb", cli.commands)
def test_every_verb_explains_itself(verb, smsgame):
    assert cli.commands[verb].help.splitlines()[0][:40] in smsgame(verb, "--help")
