"""`smsgame serve` and `smsgame migrate`."""

import click


@click.command()
def serve() -> None:
    """Run the game server.

    Settings come from the environment or from .env in this folder. The database is created or
    upgraded first. SIGTERM stops it cleanly, and a restart resumes every game.
    """
    import logging

    from smsgame import server
    from smsgame.app import App
    from smsgame.casefile import load_cases
    from smsgame.settings import Settings, load

    settings = load(Settings)
    # Before the fork, where a fault is still one clear message.
    load_cases(settings.smsgame_cases)
    _migrate(settings.database_url)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    log = logging.getLogger("smsgame")
    log.setLevel(logging.INFO)
    log.info("event=starting port=%d webhook=%s/sms", settings.port, settings.smsgame_public_url)
    server.serve(lambda: App(settings), settings.smsgame_host, settings.port)


@click.command()
def migrate() -> None:
    """Create or upgrade the database.

    `serve` does this too. Run it as a release step, so that a failure stops the deploy.
    """
    from smsgame.settings import GameSettings, load

    _migrate(load(GameSettings).database_url)
    click.echo("The database is up to date.")


def _migrate(database_url: str) -> None:
    from smsgame.store import Store

    store = Store(database_url)
    store.migrate()
    store.close()
