"""`smsgame serve`."""

from typing import TYPE_CHECKING

import click

from smsgame import logs
from smsgame.cli.migrate import upgrade_database
from smsgame.logs import log

if TYPE_CHECKING:
    from smsgame.app import App


@click.command()
def serve() -> None:
    """Run the game server.

    Settings come from the environment or from .env in this folder. The database is created or
    upgraded first. SIGTERM stops it cleanly, and a restart resumes every game.
    """
    from smsgame import server

    logs.configure()
    host, port = server.run_apart(_prepare)
    server.serve(_make_app, host, port)


def _prepare() -> tuple[str, int]:
    """Meet any fault now, while it is still one clear message. Returns where to listen."""
    from smsgame.casefile import load_cases
    from smsgame.settings import Settings, load
    from smsgame.writing.wording import load_wording

    settings = load(Settings)
    load_cases(settings.smsgame_cases)
    load_wording()
    upgrade_database(settings.database_url)
    address = settings.smsgame_public_url
    log.info("event=starting host=%s port=%d public_url=%s", settings.host, settings.port, address)
    return settings.host, settings.port


def _make_app() -> "App":
    from smsgame.app import App
    from smsgame.settings import Settings, load

    return App(load(Settings), migrate=False)  # which keeps Alembic out of its memory
