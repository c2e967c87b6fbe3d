"""`make bench`: prints a table of figures, then the same figures as one line of JSON."""

import json
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

import click
from rich.console import Console

from bench.postgres import NoPostgresError
from bench.speed import (
    board,
    commands,
    deadlines,
    memory,
    migrating,
    moves,
    on_postgres,
    operating,
    polling,
    sending,
)
from bench.speed.data import Data
from bench.speed.figures import Figure, tabulate

SECTIONS: dict[str, Callable[[Data], Iterator[Figure]]] = {
    "move": moves.against_the_peer,
    "no-pass": moves.without_passes,
    "size": moves.by_database_size,
    "turn": moves.by_turn,
    "lateness": deadlines.lateness,
    "stampede": deadlines.all_at_once,
    "reply": sending.reply_time,
    "sends": sending.send_rate,
    "move-and-send": sending.move_with_sending,
    "polling": polling.full_inbox,
    "memory": memory.soak,
    "commands": commands.commands,
    "pages": commands.pages,
    "board": board.pages,
    "cli": operating.verbs,
    "purge": operating.purge,
    "migrate": migrating.from_format_1,
    "postgres": on_postgres.moves,
}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(sections: tuple[str, ...]) -> None:
    """Measure the named sections, or all. Fails if one breaks, not if a target is missed."""
    if sys.platform != "linux":
        raise click.ClickException("This reads other processes' CPU time, and so needs Linux.")
    figures: list[Figure] = []
    broken = []
    with tempfile.TemporaryDirectory(prefix="smsgame-bench-") as folder:
        data = Data(Path(folder))
        for name in sections or SECTIONS:
            started = time.monotonic()
            try:
                figures += list(SECTIONS[name](data))
            except NoPostgresError as error:
                click.echo(f"{name}: skipped. {error}", err=True)
            except Exception:  # the other sections' figures are still worth having
                traceback.print_exc()
                broken.append(name)
            else:
                click.echo(f"{name}: {time.monotonic() - started:.0f} s", err=True)
    Console(width=120).print(tabulate(figures))
    click.echo(json.dumps({figure.key: round(figure.value, 3) for figure in figures}))
    if broken:
        raise click.ClickException(f"Could not measure: {', '.join(broken)}")


if __name__ == "__main__":
    main()
