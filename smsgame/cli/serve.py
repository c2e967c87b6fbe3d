"""`smsgame serve` and `smsgame migrate`."""

import logging
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from smsgame.app import App

log = logging.getLogger("smsgame")


@click.command()
def serve() -> None:
    """Run the game server.

    Settings come from the environment or from .env in this folder. The database is created or
    upgraded first. SIGTERM stops it cleanly, and a restart resumes every game.
    """
    from smsgame import server

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)
    host, port = server.run_apart(_prepare)
    server.serve(_make_app, host, port)


@click.command()
def migrate() -> None:
    """Create or upgrade the database.

    `serve` does this too. Run it as a release step, so that a failure stops the deploy.
    """
    from smsgame.settings import GameSettings, load

    _migrate(load(GameSettings).database_url)
    click.echo("The database is up to date.")


def _prepare() -> tuple[str, int]:
    """Meet any fault now, while it is still one clear message. Returns where to listen."""
    from smsgame.casefile import load_cases
    from smsgame.settings import Settings, load

    settings = load(Settings)
    load_cases(settings.smsgame_cases)
    _migrate(settings.database_url)
    log.info("event=starting port=%d webhook=%s/sms", settings.port, settings.smsgame_public_url)
    return settings.smsgame_host, settings.port


def _make_app() -> "App":
    from smsgame.app import App
    from smsgame.settings import Settings, load

    return App(load(Settings), migrate=False)  # which keeps Alembic out of its memory


def _migrate(database_url: str) -> None:
    from smsgame.store import Store

    store = Store(database_url)
    store.migrate()
    store.close()
