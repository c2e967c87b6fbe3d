import multiprocessing
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel

from smsgame.errors import OperatorError
from smsgame.store import Store
from smsgame.store.tables import FORMAT
from tests.service.rig import ANN, BOB, to


def test_the_migrations_build_the_schema_that_the_models_declare(stored):
    with stored.store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def _migrate(database_url, barrier):
    barrier.wait()
    Store(database_url).migrate()


def test_servers_that_start_together_migrate_once(database_url):
    forking = multiprocessing.get_context("fork")
    barrier = forking.Barrier(4)
    servers = [forking.Process(target=_migrate, args=(database_url, barrier)) for _ in range(4)]
    for server in servers:
        server.start()
    for server in servers:
        server.join(30)
    assert [server.exitcode for server in servers] == [0] * 4
    with closing(Store(database_url)) as store, store.engine.connect() as connection:
        assert store.is_migrated()
        assert connection.exec_driver_sql("SELECT count(*) FROM status").scalar() == 1


def test_a_database_from_a_newer_release_is_refused(stored):
    stored.rows("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(OperatorError, match="newer smsgame"):
        stored.store.migrate()


def test_a_game_from_a_newer_release_is_left_for_a_newer_server(stored):
    stored.game()
    stored.rows(f"UPDATE game_table SET format = {FORMAT + 1}")
    assert stored.webhook(ANN, "DISCARD herring", sid="SM1").status_code == 503
    stored.rows(f"UPDATE game_table SET format = {FORMAT}")
    stored.webhook(ANN, "DISCARD herring", sid="SM1")
    assert "You discarded" in to(ANN, stored.drain())[0]


def test_a_transaction_that_raises_writes_nothing(stored):
    def spend_and_raise():
        with stored.store.write() as transaction:
            transaction.status.spend(5, stored.now)
            raise KeyError

    with pytest.raises(KeyError):
        spend_and_raise()
    assert stored.spent() == 0


def test_another_server_sends_what_the_first_owed_and_finishes_its_game(stored, make_rig):
    table_id = stored.game("BAD")
    stored.receive(ANN, "DISCARD herring")
    successor = make_rig(database_url=stored.settings.database_url)
    assert "Your turn" in to(BOB, successor.drain())[0]
    assert "AGAIN" in to(ANN, successor.play_out(table_id))[-1]


def test_a_text_whose_server_died_goes_when_its_lease_ends(stored):
    stored.receive(ANN, "NEW Ann")
    (claimed,) = stored.claim()
    assert stored.wait(19) == []
    assert [text.id for text in stored.wait(2)] == [claimed.id]
