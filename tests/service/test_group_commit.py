"""Webhooks that wait together share a commit, and none is answered before it."""

import sqlite3
from concurrent.futures import wait
from contextlib import suppress
from threading import Event

import pytest

from smsgame.server.webhook_thread import WebhookThread
from smsgame.store import StoreError
from tests.service.rig import ANN, BOB, CY


@pytest.fixture
def rig(make_rig, tmp_path):
    return make_rig(database_url=f"sqlite:///{tmp_path}/game.db")


def together(rig, *calls):
    thread, gate, is_busy = WebhookThread(rig.store.one_commit), Event(), Event()
    thread.submit(lambda: (is_busy.set(), gate.wait()))
    is_busy.wait()
    futures = [thread.submit(call) for call in calls]
    gate.set()
    wait(futures)
    thread.shutdown()
    return futures


def stored_phones(rig):
    return sorted(phone for (phone,) in rig.rows("SELECT phone FROM player"))


def test_nothing_is_seen_until_the_whole_group_has_committed(rig):
    _, meanwhile = together(rig, lambda: rig.receive(ANN, "NEW Ann"), lambda: stored_phones(rig))
    assert (meanwhile.result(), stored_phones(rig)) == ([], [ANN])


def test_a_write_that_fails_undoes_only_itself(rig):
    def half_a_write():
        with suppress(StoreError), rig.store.write() as transaction:
            transaction.cursor.execute("DELETE FROM player")
            transaction.cursor.execute("SELECT nonsense")

    first, last = (lambda phone=phone: rig.receive(phone, "RULES") for phone in (ANN, BOB))
    assert not any(future.exception() for future in together(rig, first, half_a_write, last))
    assert stored_phones(rig) == [ANN, BOB]


def test_if_the_database_undoes_the_group_no_webhook_in_it_is_acknowledged(rig):
    def disk_fills():
        with suppress(StoreError), rig.store.write() as transaction:
            transaction.cursor.execute("ROLLBACK")
            raise sqlite3.OperationalError("database or disk is full")

    first, last = (lambda phone=phone: rig.webhook(phone, "RULES") for phone in (ANN, BOB))
    futures = together(rig, first, disk_fills, last)
    assert [type(future.exception()) for future in futures] == [StoreError] * 3
    rig.receive(CY, "RULES")
    assert stored_phones(rig) == [CY]
