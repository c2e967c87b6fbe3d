"""`smsgame restore`: go back to a backup, but keep the opt-outs and erasures made since."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from smsgame.errors import OperatorError

if TYPE_CHECKING:
    from smsgame.service.operations.restoring import Carried
    from smsgame.settings import GameSettings

_NOT_KEPT = """\
The newer database is {state}, so opt-outs and erasures since the backup could NOT be kept.
Whoever was erased since is stored again: run `smsgame forget` for those you know of.
Whoever opted out may be texted again, unless they sent STOP and your carrier is Twilio."""


@click.command()
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--keep-from",
    metavar="URL",
    help="In place of FILE: the newer database, when DATABASE_URL names one already restored.",
)
def restore(file: Path | None, keep_from: str | None) -> None:
    """Go back to the backup in FILE, keeping opt-outs and erasures made since.

    Stop the server first. The newer SQLite database is kept beside the restored one.

    For PostgreSQL, pg_restore into a new database, point DATABASE_URL at that, and give the newer
    database's address to --keep-from.
    """
    from smsgame.cli.existing import settings_without_cases

    settings = settings_without_cases()
    if file and not keep_from:
        _restore_file(settings, file)
    elif keep_from and not file:
        _keep_from(settings, keep_from)
    else:
        raise OperatorError("Give either a backup FILE or --keep-from URL.")


def _restore_file(settings: "GameSettings", file: Path) -> None:
    from smsgame.service.operations.restoring import restore_file
    from smsgame.store import Store

    with closing(Store(settings.database_url)) as store:
        if store.path is None:
            raise OperatorError(
                "DATABASE_URL names no SQLite file. For PostgreSQL, pg_restore into a new "
                "database, point DATABASE_URL at it, and run: smsgame restore --keep-from NEWER_URL"
            )
    if file.resolve() == (database := store.path.resolve()):
        raise OperatorError(f"{file} is the database itself. Give a backup.")
    restored = restore_file(settings, file, database)
    click.echo(f"Restored {file}")
    if restored.carried:
        _report(restored.carried)
    else:
        click.echo(_NOT_KEPT.format(state="damaged" if restored.newer_kept_as else "missing"))
    if restored.newer_kept_as:
        click.echo(f"The newer database is now {restored.newer_kept_as}")
        click.echo("It holds phone numbers and hands, so delete it when you are sure.")


def _keep_from(settings: "GameSettings", address: str) -> None:
    from smsgame.cli.existing import existing_store
    from smsgame.service.operations.restoring import keep_from
    from smsgame.settings.parsing import parse_database_url
    from smsgame.store import Store

    try:
        url = parse_database_url(address)
    except ValueError as error:
        raise OperatorError(f"--keep-from: {error}") from None
    if url == settings.database_url:
        raise OperatorError("That is DATABASE_URL itself. Point DATABASE_URL at the restored one.")
    with existing_store(settings.database_url) as store, closing(Store(url)) as newer:
        if newer.path and not newer.path.exists():
            raise OperatorError(f"--keep-from: there is no database at {newer.path.resolve()}")
        _report(keep_from(settings, store, newer))


def _report(carried: "Carried") -> None:
    click.echo(
        f"Kept from the newer database: opt-outs {carried.opt_outs}, erasures {carried.erasures}."
    )
