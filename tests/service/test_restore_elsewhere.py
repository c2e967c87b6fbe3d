"""`smsgame restore --keep-from`, and fitting a small PostgreSQL plan."""

import time
from contextlib import ExitStack, closing, suppress

import psycopg
import pytest
from click.testing import CliRunner
from sqlalchemy import exc, make_url

from smsgame.cli import cli
from smsgame.errors import OperatorError
from smsgame.store import Store, engines
from tests.service.rig import ANN, BOB, CY, DI


@pytest.fixture(autouse=True)
def no_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def smsgame(database_url, *args):
    env = {"DATABASE_URL": database_url}
    return CliRunner().invoke(cli, args, env=env, catch_exceptions=False).output


@pytest.fixture
def pair(cluster, make_rig):
    """A game in play, and a copy of its database such as pg_restore would make."""
    newer = make_rig(database_url=(url := cluster.new_database()))
    newer.game()
    newer.store.close()
    name = make_url(url).database
    with psycopg.connect(url.replace(name, "postgres"), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}_copy TEMPLATE {name}")
    return make_rig(database_url=f"{url}_copy"), newer


def keep_from(restored, newer):
    urls = restored.settings.database_url, newer.settings.database_url
    return smsgame(urls[0], "restore", "--keep-from", urls[1])


def test_opt_outs_and_erasures_are_carried_over_once(pair):
    restored, newer = pair
    newer.text(BOB, "stop texting me")
    newer.service.forget(CY)
    newer.text(DI, "STOP")
    assert "opt-outs 2, erasures 1" in keep_from(restored, newer)
    assert [restored.player(phone).opted_out for phone in (ANN, BOB, DI)] == [False, True, True]
    assert restored.rows("SELECT phone FROM player WHERE phone IS NOT NULL ORDER BY 1") == [
        (ANN,),
        (BOB,),
    ]
    assert "opt-outs 0, erasures 0" in keep_from(restored, newer)


def test_the_two_the_wrong_way_round_erase_no_newcomer(pair):
    restored, newer = pair
    newer.now += 60
    newer.text(DI, "NEW Di")
    assert "erasures 0" in keep_from(newer, restored)
    assert newer.player(DI).phone == DI


@pytest.mark.parametrize("served", [0, 1], ids=["restored", "newer"])
def test_it_refuses_while_a_server_beats_but_not_just_after(pair, served, monkeypatch):
    def beat(_seconds=0):
        pair[served].wall = max(time.time(), pair[served].wall + 1)
        pair[served].service.sweep()

    pair[1].service.forget(CY)
    beat()
    monkeypatch.setattr(time, "sleep", beat)
    with pytest.raises(OperatorError, match="server is running"):
        keep_from(*pair)
    assert pair[0].player(CY).phone == CY
    monkeypatch.setattr(time, "sleep", lambda _: None)
    assert "erasures 1" in keep_from(*pair)


def test_a_wrong_address_changes_nothing_and_shows_no_password(pair, cluster, make_rig):
    url = pair[0].settings.database_url
    stranger = make_rig(database_url=cluster.new_database()).settings.database_url
    for address, reason in {
        stranger: "another installation",
        url: "DATABASE_URL itself",
        cluster.new_database(): "newer database cannot be read",
        url.replace("@", ":hunter@hunter@") + "_none": "does not exist",
        "hunter": "postgresql://",
        "sqlite:///none.db": "no database at",
    }.items():
        with pytest.raises(OperatorError, match=reason) as refused:
            smsgame(url, "restore", "--keep-from", address)
        assert "hunter" not in str(refused.value)
    assert pair[0].player(ANN).phone == ANN


def test_two_busy_servers_leave_room_for_a_release_step_in_20_connections(cluster, monkeypatch):
    url = cluster.new_database()
    name = make_url(url).database
    with psycopg.connect(url, autocommit=True) as admin:  # PostgreSQL keeps 3 for its superusers
        admin.execute(f"CREATE ROLE {name} LOGIN CONNECTION LIMIT 17")
        admin.execute(f"ALTER DATABASE {name} OWNER TO {name}")
    url = url.replace("postgresql://smsgame@", f"postgresql+psycopg://{name}@")
    with ExitStack() as stack:
        with monkeypatch.context() as impatient:
            impatient.setattr(engines, "WAIT_SECONDS", 0)
            servers = [stack.enter_context(closing(Store(url))) for _ in range(2)]
        for server in servers:
            with suppress(exc.TimeoutError):
                while True:
                    stack.enter_context(server.engine.connect())
        assert "up to date" in smsgame(url, "migrate")
