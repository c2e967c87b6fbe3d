"""`smsgame migrate`."""

from contextlib import closing

import click


@click.command()
def migrate() -> None:
    """Create or upgrade the database.

    `serve` does this too. Run it as a release step, so that a failure stops the deploy.
    """
    from smsgame.settings import GameSettings, load

    upgrade_database(load(GameSettings).database_url)
    click.echo("The database is up to date.")


def upgrade_database(database_url: str) -> None:
    from smsgame.store import Store

    with closing(Store(database_url)) as store:
        store.migrate()
