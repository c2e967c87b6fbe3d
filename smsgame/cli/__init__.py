"""The `smsgame` command.

Each verb is one module here. A verb imports the server inside its function, so that `--help`
loads nothing but click.
"""

import sys

import click

from smsgame.errors import OperatorError


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="smsgame")
def cli() -> None:
    """Good Cop: a detective card game for 2 to 5 friends, played by SMS."""


def main() -> None:
    try:
        cli()
    except OperatorError as error:
        sys.exit(f"Error: {error}")
