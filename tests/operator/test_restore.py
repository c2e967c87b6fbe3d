import re
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from bench.servers import Server
from smsgame.sandbox.carrier.twilio import SandboxCarrier
from smsgame.sandbox.offline import Offline
from smsgame.service import Service
from smsgame.store import Store, StoreError
from tests.operator.test_day_to_day import ANN, BOB, CY, deal, sql
from tests.service.make_stored_games import FOLDER

DATABASE = Path("smsgame.db")


@pytest.fixture
def backed_up(world, smsgame):
    """Ann and Bob are in a game, and monday.db holds it."""
    deal(world)
    smsgame("backup", "monday.db")
    return world


@pytest.fixture
def restore(backed_up, smsgame):
    """Stops the server and restores. `backed_up` then opens the restored file."""

    def run():
        backed_up.store.close()
        return smsgame("restore", "monday.db")

    return run


def phones(file="smsgame.db"):
    return {phone for (phone,) in sql("SELECT phone FROM player", file)} - {None}


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def damage(file, table):
    [(page,)] = sql(f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'", file)
    [(size,)] = sql("PRAGMA page_size", file)
    with open(file, "r+b") as pages:
        pages.seek((page - 1) * size)
        pages.write(b"\xff" * size)


def test_games_go_back_and_the_newer_database_is_kept_in_private(backed_up, restore):
    [table] = backed_up.text(ANN, "TABLE")
    backed_up.text(CY, "NEW Cy")
    DATABASE.chmod(0o644)
    backup = Path("monday.db").read_bytes()
    kept = Path(re.search(r"is now (.*)", restore())[1])
    assert files().keys() == {"smsgame.db", "monday.db", kept.name}
    assert {stat.S_IMODE(path.stat().st_mode) for path in (kept, DATABASE)} == {0o600}
    assert (phones(), phones(kept)) == ({ANN, BOB}, {ANN, BOB, CY})
    assert Path("monday.db").read_bytes() == backup
    assert backed_up.text(ANN, "TABLE")[0].body == table.body


@pytest.mark.parametrize("phone", [BOB, CY], ids=["in the backup", "not in it"])
def test_an_opt_out_in_plain_words_holds_until_start(backed_up, restore, phone):
    backed_up.text(phone, "stop texting me")
    assert "opt-outs 1, erasures 0" in restore()
    assert phones() == {ANN, BOB}
    later = backed_up.run_until(backed_up.now + 3 * 3600)
    backed_up.now += 2 * 86400
    backed_up.service.purge()
    later += backed_up.text(phone, "RULES")
    assert {text.phone for text in later} == {ANN, BOB} - {phone}
    assert phone in {text.phone for text in backed_up.text(phone, "START")}


@pytest.mark.parametrize("days_ago", [0, 2])
@pytest.mark.parametrize("opted_out", [False, True])
def test_an_erasure_holds_and_so_does_its_opt_out(backed_up, restore, days_ago, opted_out):
    if opted_out:
        backed_up.text(BOB, "stop texting me")
    backed_up.service.forget(BOB)
    backed_up.wall = backed_up.now = backed_up.now + days_ago * 86400
    backed_up.service.sweep()
    backed_up.service.purge()
    assert len(sql("SELECT id FROM player")) == (1 if days_ago and not opted_out else 2)
    assert "erasures 1" in restore()
    assert BOB.encode() not in DATABASE.read_bytes()
    assert "Bob" not in repr(sql("SELECT * FROM player") + sql("SELECT * FROM game_table"))
    assert bool(backed_up.text(BOB, "RULES")) != opted_out


def test_an_opt_out_is_kept_even_at_a_table_that_is_broken(backed_up, restore):
    sql("UPDATE game_table SET state = x'00'", "monday.db")
    backed_up.text(BOB, "stop texting me")
    restore()
    assert sql("SELECT phone FROM player WHERE opted_out") == [(BOB,)]


def test_what_a_crashed_server_left_in_its_log_counts(backed_up, smsgame):
    backed_up.text(BOB, "stop texting me")
    crashed = {name: content for name, content in files().items() if name != "monday.db"}
    backed_up.store.close()
    for name, content in crashed.items():
        Path(name).write_bytes(content)
    assert "opt-outs 1" in smsgame("restore", "monday.db")


@pytest.mark.parametrize("harm", ["deleted", "emptied", "overwritten", "cut short", "players"])
def test_without_the_newer_database_it_says_what_is_lost(backed_up, restore, harm):
    backed_up.service.forget(BOB)
    backed_up.store.close()
    if harm == "players":
        damage(DATABASE, "player")
    left = {"emptied": b"", "overwritten": b"junk" * 999, "cut short": DATABASE.read_bytes()[:9000]}
    DATABASE.write_bytes(remains := left.get(harm, DATABASE.read_bytes()))
    if harm == "deleted":
        DATABASE.unlink()
    said = restore()
    assert f"is {'missing' if harm == 'deleted' else 'damaged'}, so" in said
    assert "could NOT be kept" in said
    assert phones() == {ANN, BOB}
    kept = [path.read_bytes() for path in Path().glob("*before-restore*")]
    assert kept == ([] if harm == "deleted" else [remains])


def test_damage_elsewhere_does_not_cost_the_opt_outs(backed_up, restore):
    backed_up.text(BOB, "stop texting me")
    backed_up.store.close()
    damage(DATABASE, "game_table")
    assert "opt-outs 1" in restore()


def test_a_log_whose_database_is_gone_is_kept_and_not_replayed(backed_up, restore):
    backed_up.text(CY, "NEW Cy")
    log = Path("smsgame.db-wal").read_bytes()
    backed_up.store.close()
    DATABASE.unlink()
    Path("smsgame.db-wal").write_bytes(log)
    restore()
    assert phones() == {ANN, BOB}
    assert [path.read_bytes() for path in Path().glob("*before-restore*-wal")] == [log]


def test_it_refuses_while_a_server_runs_and_works_once_that_stops(smsgame, refusal, folder):
    settings = {"DATABASE_URL": f"sqlite:///{folder}/smsgame.db"}
    with (
        SandboxCarrier("https://game.example.com") as carrier,
        Server(carrier.environment() | settings) as server,
    ):
        server.start()
        smsgame("backup", "monday.db")
        assert "Stop it" in refusal("restore", "monday.db")
        server.terminate()
        assert "Restored" in smsgame("restore", "monday.db")


@pytest.mark.parametrize("stored_format", [1])
def test_a_backup_of_any_release_is_migrated(smsgame, stored_format):
    for file in ("old.db", "smsgame.db"):
        with closing(sqlite3.connect(file)) as database:
            database.executescript((FOLDER / f"format{stored_format}.sql").read_text())
    phone = min(phones())
    sql(f"UPDATE player SET opted_out = 1 WHERE phone = '{phone}'")
    assert "opt-outs 1, erasures 0" in smsgame("restore", "old.db")
    with closing(Store("sqlite:///smsgame.db")) as store:
        assert store.is_migrated()
    assert (phone,) in sql("SELECT phone FROM player WHERE opted_out")


def test_another_installations_backup_needs_the_database_out_of_the_way(world, smsgame, refusal):
    Offline(database_url="sqlite:///other.db").store.close()
    world.store.close()
    before = files()
    assert "another installation" in refusal("restore", "other.db")
    assert files() == before
    DATABASE.rename("mine.db")
    assert "Restored" in smsgame("restore", "other.db")


def test_a_file_that_cannot_be_restored_changes_nothing(backed_up, smsgame, refusal):
    smsgame("backup", "future.db")
    backed_up.store.close()
    sql("UPDATE alembic_version SET version_num = 'unheard-of'", "future.db")
    damage("monday.db", "outbox")
    Path("empty.db").touch()
    Path("notes.txt").write_text("not a database, " * 100)
    before = files()
    for file, reason in {
        "future.db": "newer smsgame",
        "monday.db": "damaged|malformed",
        "empty.db": "not an smsgame database",
        "notes.txt": "not a database",
        "smsgame.db": "the database itself",
    }.items():
        assert re.search(reason, refusal("restore", file))
        assert files() == before


def test_a_restore_that_fails_half_way_changes_nothing(backed_up, refusal, monkeypatch):
    def disk_full(*_):
        raise StoreError("database or disk is full")

    backed_up.service.forget(ANN)
    backed_up.text(BOB, "STOP")
    backed_up.store.close()
    before = files()
    monkeypatch.setattr(Service, "keep_opt_out", disk_full)
    assert "disk is full" in refusal("restore", "monday.db")
    assert files() == before


def test_it_says_what_to_give(backed_up, refusal):
    assert "either" in refusal("restore")
    assert "either" in refusal("restore", "monday.db", "--keep-from", "sqlite:///smsgame.db")
    assert "pg_restore" in refusal("restore", "monday.db", DATABASE_URL="postgres://db.example/x")
