"""`python -m bench.chaos`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from tempfile import TemporaryDirectory

import click

from bench.chaos.android import Android
from bench.chaos.carrier import StandIn, Twilio
from bench.chaos.games import MOST_GAMES
from bench.chaos.sabotage import SAFEGUARDS
from bench.chaos.storm import Plan, run
from bench.postgres import NoPostgresError, throwaway_cluster

SERVERS = {"sqlite": 1, "postgresql": 3}
CARRIERS: dict[str, Callable[[int], StandIn]] = {"twilio": Twilio, "android": Android}


@click.command()
@click.option("--carrier", type=click.Choice(list(CARRIERS)), help="Only this one.")
@click.option("--database", type=click.Choice(list(SERVERS)), help="Only this one.")
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=Plan.games, show_default=True)
@click.option("--kills", type=click.IntRange(0, 200), default=Plan.kills, show_default=True)
@click.option("--seed", default=Plan.seed, show_default=True, help="Of the faults, not the deals.")
@click.option("--without", type=click.Choice(list(SAFEGUARDS)), help="Remove it, to see red.")
def main(
    carrier: str | None,
    database: str | None,
    games: int,
    kills: int,
    seed: int,
    without: str | None,
) -> None:
    """Play many games on loopback while servers are killed and the carrier fails."""
    failed = False
    for name, kind in product(
        [carrier] if carrier else CARRIERS, [database] if database else SERVERS
    ):
        click.echo(f"{name}, {kind}, servers: {SERVERS[kind]}")
        with _empty_database(kind) as url:
            plan = Plan(
                url, SERVERS[kind], games, kills, seed=seed, without=without, carrier=CARRIERS[name]
            )
            report = run(plan)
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
