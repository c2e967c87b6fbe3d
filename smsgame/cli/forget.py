"""`smsgame forget`: erase a person who asked you rather than the game."""

import click

from smsgame.errors import OperatorError


@click.command()
@click.argument("number", nargs=-1, required=True, metavar="NUMBER")
def forget(number: tuple[str, ...]) -> None:
    """Erase a player, as if they had texted FORGET ME.

    NUMBER has + and its country code, like +12025550101. Their number, name, settings and record
    go, and a bot takes any seat. They are not texted. If they had opted out, that still holds.
    """
    from smsgame.cli.existing import existing_service
    from smsgame.phones import e164
    from smsgame.service.operations.overview import masked

    try:
        phone = e164(" ".join(number))  # people type numbers with spaces
    except ValueError as error:
        raise OperatorError(f"That is not a phone number: {error}") from None
    with existing_service() as service:
        if service.forget(phone):
            click.echo(f"Erased {masked(phone)}. Your backups and carrier's logs are not touched.")
        else:
            click.echo(f"No player has the number {masked(phone)}, so there is nothing to erase.")
