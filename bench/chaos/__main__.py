"""`python -m bench.chaos`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import click

from bench.chaos.games import MOST_GAMES
from bench.chaos.sabotage import SAFEGUARDS
from bench.chaos.storm import Plan, run
from bench.postgres import NoPostgresError, throwaway_cluster

SERVERS = {"sqlite": 1, "postgresql": 3}


@click.command()
@click.option("--database", type=click.Choice(list(SERVERS)), help="Only this one.")
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=Plan.games, show_default=True)
@click.option("--kills", type=click.IntRange(0, 200), default=Plan.kills, show_default=True)
@click.option("--seed", default=Plan.seed, show_default=True, help="Of the faults, not the deals.")
@click.option("--without", type=click.Choice(list(SAFEGUARDS)), help="Remove it, to see red.")
def main(database: str | None, games: int, kills: int, seed: int, without: str | None) -> None:
    """Play many games on loopback while servers are killed and Twilio fails."""
    failed = False
    for kind in [database] if database else SERVERS:
        click.echo(f"{kind}, servers: {SERVERS[kind]}")
        with _empty_database(kind) as url:
            report = run(Plan(url, SERVERS[kind], games, kills, seed=seed, without=without))
        click.echo(f"{report}\n")
        failed |= bool(report.faults)
    sys.exit(failed)


@contextmanager
def _empty_database(kind: str) -> Iterator[str]:
    if kind == "sqlite":
        with TemporaryDirectory(prefix="smsgame-chaos-") as folder:
            yield f"sqlite:///{folder}/smsgame.db"
        return
    try:
        with throwaway_cluster() as cluster:
            yield cluster.new_database()
    except NoPostgresError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
