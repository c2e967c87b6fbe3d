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
@click.option("--reopen", metavar="ID", help="Put back a table that was set aside.")
@click.option(
    "--limit", type=click.IntRange(1, 10**6), default=50, show_default=True, help="Tables to list."
)
def games(close: str | None, reopen: str | None, limit: int) -> None:
    """List the open tables and today's spending, or close or reopen a table.

    Shows whom each table waits for, soonest deadline first, and any table that was set aside after
    a fault. It shows no hand and no whole phone number.
    """
    from smsgame.cli.existing import existing_service

    if close is not None and reopen is not None:
        raise OperatorError("Give either --close or --reopen.")
    with existing_service() as service:
        if reopen is not None:
            _reopen(service, reopen)
        elif close is None:
            click.echo("\n".join([*_tables(service, limit), "", *_spending(service)]))
        elif service.close_table(close):
            click.echo(f"Closed {close}. The server tells anyone who was still playing.")
        else:
            raise OperatorError(f"No open table has the ID {close!r}. List them: smsgame games")


def _reopen(service: "Service", table_id: str) -> None:
    from smsgame.service.running import BrokenGameError

    try:
        reopened = service.reopen_table(table_id)
    except BrokenGameError:
        raise OperatorError(f"{table_id} still raises a fault, so it stays set aside.") from None
    if not reopened:
        raise OperatorError(f"No table set aside has the ID {table_id!r}. List them: smsgame games")
    click.echo(f"Reopened {table_id}. The server tells its players.")


def _tables(service: "Service", limit: int) -> Iterator[str]:
    from smsgame.service.operations.overview import listing
    from smsgame.store import reports

    with service.store.session() as session:
        count, aside = reports.count_open_tables(session), reports.tables_aside(session, limit)
        tables = [listing(session, row) for row in reports.open_tables(session, limit)]
    yield f"Open tables: {count}"
    for table in tables:
        left = max(0, ceil(((table.deadline or 0) - service.runtime.clock()) / 60))
        clock = f", {left} min left" if table.deadline else ""
        yield f"  {table.id}  {table.kind}: waits for {table.waits_for}{clock}"
        yield f"    {', '.join(table.seats)}"
    if count > len(tables):
        yield f"  and {count - len(tables)} more; --limit shows them"
    if aside:
        yield "\nSet aside after a fault:"
        yield from (f"  {row.id}  {row.fault}" for row in aside)


def _spending(service: "Service") -> Iterator[str]:
    from smsgame.budget import Level, held_today
    from smsgame.store import reports

    settings, now = service.runtime.settings, service.runtime.clock()
    with service.store.session() as session:
        sent = reports.segments_today(session, now)
        received = reports.texts_received_today(session, now)
    with service.store.read() as transaction:
        held = round(held_today(transaction.tables.needs(now), now))
    budget = settings.smsgame_daily_segments
    cost = settings.dollars(sent, received)
    yield (
        f"Today (UTC): segments sent {sent} of {budget} ({sent / budget:.0%}), "
        f"held for games {held}, texts received {received}, about ${cost:.2f}"
    )
    effects = [
        (Level.HARD_CAP, sent, "Nothing is being sent"),
        (Level.GAMES_STOP, sent, "No new game can start, and clocks are stopped"),
        (Level.ALL_PROMISED, sent + held, "No new game can start"),
    ]
    if effect := next((words for level, n, words in effects if level.reached(n, budget)), None):
        yield f"{effect} until midnight UTC, unless you raise SMSGAME_DAILY_SEGMENTS and restart."
