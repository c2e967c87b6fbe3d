"""Webhooks that wait together share a commit, and none is answered before it."""

import asyncio
import sqlite3

import pytest

from smsgame.server.writer import Writer
from smsgame.store import StoreError
from tests.service.rig import ANN, BOB, CY


@pytest.fixture
def rig(make_rig, tmp_path):
    return make_rig(database_url=f"sqlite:///{tmp_path}/game.db")


def together(rig, *acts):
    """What each raised, if anything."""

    async def at_once():
        writer = Writer(rig.store.one_commit)
        return await asyncio.gather(*map(writer.run, acts), return_exceptions=True)

    return asyncio.run(at_once())


def stored_phones(rig):
    return sorted(phone for (phone,) in rig.rows("SELECT phone FROM player"))


def test_nothing_is_seen_until_the_whole_group_has_committed(rig):
    meanwhile = []
    together(rig, lambda: rig.receive(ANN, "NEW Ann"), lambda: meanwhile.append(stored_phones(rig)))
    assert (meanwhile, stored_phones(rig)) == ([[]], [ANN])


def test_a_write_that_fails_undoes_only_itself(rig):
    def half_a_write():
        with rig.store.write() as transaction:
            transaction.cursor.execute("DELETE FROM player")
            transaction.cursor.execute("SELECT nonsense")

    first, last = (lambda phone=phone: rig.receive(phone, "RULES") for phone in (ANN, BOB))
    assert [*map(bool, together(rig, first, half_a_write, last))] == [False, True, False]
    assert stored_phones(rig) == [ANN, BOB]


def test_if_the_database_undoes_the_group_no_webhook_in_it_is_acknowledged(rig):
    def disk_fills():
        with rig.store.write() as transaction:
            transaction.cursor.execute("ROLLBACK")
            raise sqlite3.OperationalError("database or disk is full")

    first, last = (lambda phone=phone: rig.receive(phone, "RULES") for phone in (ANN, BOB))
    assert [*map(type, together(rig, first, disk_fills, last))] == [StoreError] * 3
    rig.receive(CY, "RULES")
    assert stored_phones(rig) == [CY]
