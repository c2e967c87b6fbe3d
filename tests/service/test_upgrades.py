"""Databases written by each released format, on SQLite and on PostgreSQL."""

import sqlite3
from contextlib import closing
from typing import get_args

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine

from smsgame.store import Store, migrations
from smsgame.table.waits import Closure, Dormant, Lobby, Over, Paused, Unsettled, Wait
from tests.board.club import Club
from tests.service.make_stored_games import FOLDER
from tests.service.rig import to

WAKING_WORDS = {Lobby: "DEAL", Paused: "RESUME", Dormant: "HAND"}


@pytest.fixture
def upgraded(make_rig, database_url, tmp_path):
    def upgrade(dump):
        with closing(sqlite3.connect(tmp_path / "old.db")) as database:
            database.executescript((FOLDER / dump).read_text())
            [(revision,)] = database.execute("SELECT version_num FROM alembic_version")
        old, tables = create_engine(f"sqlite:///{tmp_path}/old.db"), MetaData()
        with (
            closing(Store(database_url)) as store,
            store.engine.begin() as new,
            old.begin() as rows,
        ):
            config = migrations.configuration()
            config.attributes["connection"] = new
            command.upgrade(config, revision)
            tables.reflect(new)
            for table in tables.sorted_tables:
                new.execute(table.delete())
                for row in rows.execute(table.select()).mappings():
                    new.execute(table.insert().values(**row))
            if store.dialect == "postgresql":
                new.exec_driver_sql("SELECT setval('outbox_id_seq', 10000)")
        old.dispose()
        rig = make_rig(database_url=database_url)
        ((rig.now,),) = rig.rows("SELECT max(heard_at) FROM player")
        return rig

    return upgrade


def test_games_stored_in_every_phase_are_migrated_and_played_out(upgraded):
    rig = upgraded("format1.sql")
    tables = [rig.table(table_id) for (table_id,) in rig.rows("SELECT id FROM game_table")]
    assert {type(table.wait) for table in tables} == set(get_args(Wait)) - {Unsettled}

    (owed,) = rig.drain()
    assert "Hand:" in owed.body
    for table in tables:
        if words := WAKING_WORDS.get(type(table.wait)):
            rig.text(rig.player_by_id(table.seats[0].player).phone, words)
    for table in tables:
        for seat in rig.table(table.id).seats:
            if seat.bound:  # their turns may have run out while the other games were played
                rig.text(rig.player_by_id(seat.player).phone, "HAND")
        rig.play_out(table.id)
        ended = rig.table(table.id)
        assert (type(ended.wait), ended.wait.closure) == (Over, Closure.PLAYED)


def test_migrated_games_have_a_board_and_then_a_case_file(upgraded, database_url):
    rig, club = upgraded("format1.sql"), Club(database_url=database_url)
    phones = [phone for (phone,) in rig.rows("SELECT phone FROM player WHERE table_id IS NOT NULL")]
    links = [club.service.board_path(phone) for phone in phones]
    dealt = [link for link in links if "Crime Scene" in club.get(link).text]
    for (table_id,) in rig.rows("SELECT id FROM game_table"):
        rig.service.close_table(table_id)
    assert dealt
    assert all("The final hands" in club.get(link).text for link in dealt)
    club.offline.store.close()


def test_each_kind_of_open_question_loses_its_words_and_can_still_be_answered(upgraded):
    rig = upgraded("format1_questions.sql")
    profiles = b"".join(bytes(row[0]) for row in rig.rows("SELECT profile FROM player"))
    assert b"Steal from whom" not in profiles
    assert rig.player("+12035550121").profile.question.about.name == ""
    [(code,)] = rig.rows("SELECT code FROM game_table WHERE code IS NOT NULL")
    for line, answer, reply in [
        ("00", "2", "which of Cy's colours?"),
        ("01", "SURE", "You've left"),
        ("02", "Chicago", "Zone set"),
        ("12", "SURE", "You're now Zed"),
        ("11", "SURE", "erased"),
        ("10", "SURE", "You stole"),
        ("21", "Bob", "You're in, Bob"),
        ("22", code, "You're in, Cy"),
    ]:
        phone = f"+120355501{line}"
        assert reply in to(phone, rig.text(phone, answer))[0]
