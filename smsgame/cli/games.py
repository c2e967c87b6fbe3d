"""`smsgame games`: what is being played, and what today has cost."""

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING

import click

from smsgame.errors import OperatorError

if TYPE_CHECKING:
    from smsgame.service import Service


@click.command()
@click.option("--close", metavar="ID", help="End this table, or delete it if it was set aside.")
@click.option(
    "--limit", type=click.IntRange(1, 10**6), default=50, show_default=True, help="Tables to list."
)
def games(close: str | None, limit: int) -> None:
    """List the open tables and today's spending, or close a table.

    Shows whom each table waits for, soonest deadline first, and any table that was set aside after
    a fault. It shows no hand and no whole phone number.
    """
    from smsgame.cli.existing import existing_service

    with existing_service() as service:
        if close is None:
            click.echo("\n".join([*_tables(service, limit), "", *_spending(service)]))
        elif service.close_table(close):
            click.echo(f"Closed {close}. The server tells anyone who was still playing.")
        else:
            raise OperatorError(f"No open table has the ID {close!r}. List them: smsgame games")


def _tables(service: "Service", limit: int) -> Iterator[str]:
    from smsgame.service.overview import listing

    with service.store.read() as transaction:
        count, aside = transaction.tables.count_open(), transaction.tables.aside(limit)
        tables = [listing(transaction, summary) for summary in transaction.tables.open(limit)]
    yield f"Open tables: {count}"
    for table in tables:
        left = max(0, ceil(((table.deadline or 0) - service.house.clock()) / 60))
        clock = f", {left} min left" if table.deadline else ""
        yield f"  {table.id}  {table.kind}: waits for {table.waits_for}{clock}"
        yield f"    {', '.join(table.seats)}"
    if count > len(tables):
        yield f"  and {count - len(tables)} more; --limit shows them"
    if aside:
        yield "\nSet aside after a fault:"
        yield from (f"  {summary.id}  {summary.fault}" for summary in aside)


def _spending(service: "Service") -> Iterator[str]:
    from smsgame.budget import Budget
    from smsgame.service.overview import today

    settings = service.house.settings
    with service.store.read() as transaction:
        usage = today(transaction, service.house.clock())
    sent, budget = usage.segments_sent, settings.smsgame_daily_segments
    received = usage.texts_received
    cost = sent * settings.smsgame_segment_price + received * settings.smsgame_inbound_price
    yield (
        f"Today (UTC): segments sent {sent} of {budget} ({sent / budget:.0%}), "
        f"texts received {received}, about ${cost:.2f}"
    )
    effects = {
        Budget.NO_NEW_GAMES: "No new game can start",
        Budget.CLOCKS_FROZEN: "No new game can start, and clocks are stopped",
        Budget.NOTHING_SENT: "Nothing is being sent",
    }
    if effect := effects.get(Budget.of(sent, budget)):
        yield f"{effect} until midnight UTC, unless you raise SMSGAME_DAILY_SEGMENTS and restart."
