import logging
import sqlite3
import stat
from contextlib import closing

import pytest
from sqlmodel import SQLModel

from smsgame.service.operations.housekeeping import (
    FINISHED_GAME_DAYS,
    MESSAGE_ID_DAYS,
    SILENT_PLAYER_DAYS,
    TEXT_DAYS,
)
from smsgame.table.pace import DAY
from tests.service.rig import ANN, BOB, CY, TOKEN, to


def everything_stored(rig):
    tables = SQLModel.metadata.tables
    rows = [row for name in tables for row in rig.rows(f"SELECT * FROM {name}")]
    return " ".join(str(cell) for row in rows for cell in row)


def count(rig, table):
    return rig.rows(f"SELECT count(*) FROM {table}")[0][0]


def purge_after(rig, days):
    rig.now += days * DAY + 1
    rig.service.purge()


def forget_me(rig, phone):
    rig.text(phone, "FORGET ME")
    farewell = to(phone, rig.text(phone, "SURE"))
    rig.service.finish_erasing()
    return farewell


def test_logs_hold_no_number_name_card_or_token(rig, caplog):
    caplog.set_level(logging.DEBUG, "smsgame")
    texts = rig.play_out(rig.game("BAD"))
    rig.callback(texts[-1], 30005)
    rig.webhook("+447700900123", "hello")
    rig.web.post("/sms", data={"From": ANN, "Body": "hello"})
    assert "event=text" in caplog.text
    for secret in ("20255501", "7700900123", "Ann", "Herring", "Cook", TOKEN):
        assert secret not in caplog.text


def test_a_request_that_raises_shows_and_logs_nothing_of_it(rig, monkeypatch, caplog):
    def receive(incoming):
        raise ValueError(incoming.phone)

    monkeypatch.setattr(rig.service, "receive", receive)
    response = rig.webhook(ANN, "hello")
    assert response.status_code == 500
    assert "ValueError" in caplog.text
    assert ANN[2:] not in response.text + caplog.text


def test_what_a_player_texts_is_never_stored(stored):
    stored.text(ANN, "what is this? my password is swordfish")
    assert ANN in everything_stored(stored)
    assert "swordfish" not in everything_stored(stored)


def test_texts_message_ids_games_and_players_go_each_at_their_stated_time(stored):
    table_id = stored.game()
    stored.service.close_table(table_id)
    stored.drain()
    started = stored.now
    for table, days in [
        ("outbox", TEXT_DAYS),
        ("inbound", MESSAGE_ID_DAYS),
        ("game_table", FINISHED_GAME_DAYS),
        ("player WHERE phone IS NOT NULL", SILENT_PLAYER_DAYS),
    ]:
        stored.now = started + days * DAY - 1
        stored.service.purge()
        assert count(stored, table) > 0
        stored.now += 2
        stored.service.purge()
        assert count(stored, table) == 0


def test_forget_me_erases_the_number_and_name_and_the_game_goes_on(stored):
    table_id = stored.game("BAD QUICK")
    assert "erased" in forget_me(stored, BOB)[0]
    assert BOB not in everything_stored(stored)
    assert to(BOB, stored.play_out(table_id)) == []
    purge_after(stored, TEXT_DAYS)  # texts already sent to the others name him until then
    assert "Bob" not in everything_stored(stored)
    assert "Ann" in everything_stored(stored)
    assert stored.player(BOB) is None


def test_an_opt_out_outlives_erasure(stored):
    stored.text(ANN, "NEW Ann")
    stored.text(ANN, "STOP")
    assert stored.text(ANN, "FORGET ME") == []
    purge_after(stored, 2 * SILENT_PLAYER_DAYS)
    assert stored.text(ANN, "NEW Ann") == []
    assert ANN not in everything_stored(stored)
    assert len(stored.text(ANN, "START")) == 1


def test_the_database_files_are_private_and_keep_no_trace_of_the_erased(make_rig, tmp_path):
    rig = make_rig(database_url=f"sqlite:///{tmp_path}/smsgame.db")
    rig.game()
    forget_me(rig, BOB)
    with closing(sqlite3.connect(tmp_path / "smsgame.db")) as other_server:
        other_server.execute("SELECT * FROM status").fetchall()  # keeps the side files alive
        rig.service.purge()
        files = list(tmp_path.glob("smsgame.db*"))
        assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3
        on_disk = b"".join(file.read_bytes() for file in files)
    assert CY.encode() in on_disk
    assert BOB.encode() not in on_disk


def test_no_open_question_keeps_the_name_of_a_rival_who_is_erased(stored):
    stored.game("QUICK")
    assert "Bob" in stored.text(ANN, "steal")[0].body
    assert "Bob" in stored.text(CY, "NAME Bob")[0].body
    forget_me(stored, BOB)
    purge_after(stored, TEXT_DAYS)
    assert stored.player(ANN).profile.question
    assert "Bob" not in everything_stored(stored)


@pytest.mark.parametrize("days", [0, 2])
@pytest.mark.parametrize(
    "words", ["thanks", "👍", "Liked “Done: you've been erased from Good Cop.”"]
)
def test_answering_our_farewell_does_not_store_the_number_again(stored, words, days):
    stored.text(ANN, "NEW Ann")
    forget_me(stored, ANN)
    purge_after(stored, days)
    assert stored.text(ANN, words) == []
    assert ANN not in everything_stored(stored)
    assert stored.text(ANN, "NEW Ann")
