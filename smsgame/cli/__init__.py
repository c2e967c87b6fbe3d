"""The `smsgame` command.

Each verb is one module here. A verb imports the server inside its function, so that `--help`
loads nothing but click.
"""

import sys

import click

from smsgame.cli.backup import backup
from smsgame.cli.check_case import check_case
from smsgame.cli.connect import connect
from smsgame.cli.demo import demo
from smsgame.cli.doctor import doctor
from smsgame.cli.forget import forget
from smsgame.cli.games import games
from smsgame.cli.migrate import migrate
from smsgame.cli.play import play
from smsgame.cli.restore import restore
from smsgame.cli.serve import serve
from smsgame.cli.simulate import simulate
from smsgame.errors import OperatorError


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="smsgame")
def cli() -> None:
    """Good Cop: a detective card game for 2 to 5 friends, played by SMS."""


cli.add_command(serve)
cli.add_command(migrate)
cli.add_command(connect)
cli.add_command(demo)
cli.add_command(play)
cli.add_command(simulate)
cli.add_command(doctor)
cli.add_command(games)
cli.add_command(forget)
cli.add_command(backup)
cli.add_command(restore)
cli.add_command(check_case)


def main() -> None:
    try:
        cli()
    except OperatorError as error:
        sys.exit(f"Error: {error}")
