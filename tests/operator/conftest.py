import os
import time

import pytest
from click.testing import CliRunner

from smsgame.cli import cli
from smsgame.errors import OperatorError
from smsgame.sandbox.offline import Offline


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, and none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(
            ("SMSGAME_", "TWILIO_", "ANDROID_GATEWAY_", "DATABASE_URL", "PORT", "DYNO")
        ):
            monkeypatch.delenv(name)
    return tmp_path


@pytest.fixture
def smsgame(folder):
    """Runs a verb that should succeed, and returns what it printed."""

    def run(*args, **env):
        result = CliRunner().invoke(cli, args, env=env, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return run


@pytest.fixture
def refusal(smsgame):
    """Runs a verb that should refuse, and returns why it did."""

    def run(*args, **env):
        with pytest.raises(OperatorError) as refused:
            smsgame(*args, **env)
        return str(refused.value)

    return run


@pytest.fixture
def world(folder):
    """A game server on the database that the verbs use by default."""
    world = Offline(1, time.time(), database_url="sqlite:///smsgame.db", smsgame_quiet_hours="off")
    yield world
    world.store.close()
