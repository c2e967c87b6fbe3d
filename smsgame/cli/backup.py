"""`smsgame backup`: copy the database while it is in use."""

from pathlib import Path

import click

from smsgame.errors import OperatorError


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to a new FILE, even while the server runs.

    The copy holds phone numbers and hands, so only you can read it. `smsgame restore` puts it back.

    For PostgreSQL, use pg_dump.
    """
    from smsgame.cli.existing import existing_store
    from smsgame.settings import GameSettings, load
    from smsgame.store.backup import copy_database

    with existing_store(load(GameSettings).database_url) as store:
        if store.dialect != "sqlite":
            raise OperatorError(
                "This copies SQLite only. For PostgreSQL, run: "
                'pg_dump --format=custom --file=smsgame.dump "$DATABASE_URL"'
            )
        if store.path is None:
            raise OperatorError("DATABASE_URL names no file, so there is nothing to copy.")
        copy_database(store.path, file)
    click.echo(f"Saved {file}")
