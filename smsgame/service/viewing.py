"""What a link shows. Nothing here writes, or takes a lock."""

import hmac
from functools import lru_cache

from msgspec import Struct

from engine.state import State
from smsgame.board.highlights import Highlights, highlights_of
from smsgame.board.story import Story, retell
from smsgame.service.runtime import Runtime
from smsgame.store import Store, Transaction, reports
from smsgame.table import delivery, onlookers
from smsgame.table.briefing import Briefing
from smsgame.table.clock import Hours
from smsgame.table.model import Table
from smsgame.table.waits import Over
from smsgame.writing.renderer import Renderer
from smsgame.writing.values import COUNTDOWN_BELOW

_STORIES_KEPT = 32


class Live(Struct, frozen=True):
    renderer: Renderer  # and through its briefing, all that this reader may know


class Closed(Struct, frozen=True):
    renderer: Renderer  # an onlooker's, so that everyone goes by name
    story: Story
    highlights: Highlights
    share_path: str


def board(runtime: Runtime, key: str) -> Live | Closed | None:
    with runtime.store.read() as transaction:
        found = transaction.links.follow(key) if runtime.has_board else None
        if found is None or not onlookers.may_look(found[1], found[0]):
            return None
        player_id, table = found
        if not isinstance(table.wait, Over):
            briefing = _brief(player_id, table, runtime, transaction)
            return Live(_renderer(briefing, runtime, transaction))
        renderer = _for_anyone(table, runtime, transaction)
    return _closed(table, renderer, runtime.store)


def case_file(runtime: Runtime, table_id: str, seal: str) -> Closed | None:
    sealed = hmac.compare_digest(seal.encode(), runtime.store.seal(table_id).encode())
    if not (runtime.has_board and sealed):
        return None
    with runtime.store.read() as transaction:
        table = transaction.links.table(table_id)
        if table is None or table.game is None or not isinstance(table.wait, Over):
            return None
        renderer = _for_anyone(table, runtime, transaction)
    return _closed(table, renderer, runtime.store)


def _brief(player_id: str, table: Table, runtime: Runtime, transaction: Transaction) -> Briefing:
    if (seat := table.seat_of(player_id)) is not None:
        return delivery.brief(table, seat, runtime.moment(table, runtime.clock()), history=True)
    guest = transaction.players.get(player_id)
    hours = guest.profile.hours if guest else Hours()
    return onlookers.brief(table, hours, runtime.moment(table, runtime.clock()))


def _for_anyone(table: Table, runtime: Runtime, transaction: Transaction) -> Renderer:
    briefing = onlookers.brief(table, Hours(), runtime.moment(table, runtime.clock()))
    return _renderer(briefing, runtime, transaction)


def _renderer(briefing: Briefing, runtime: Runtime, transaction: Transaction) -> Renderer:
    case = transaction.tables.case(briefing.options.case)
    # From this far back every deadline reads as a time of day, which stays true on an open page.
    as_of = briefing.now - COUNTDOWN_BELOW
    return Renderer(runtime.wording, case, as_of, briefing.hours, briefing, may_host=False)


def _closed(table: Table, renderer: Renderer, store: Store) -> Closed:
    story, highlights = _story(store, table.id, table.dealt)
    return Closed(renderer, story, highlights, f"/case/{table.id}/{store.seal(table.id)}")


@lru_cache(_STORIES_KEPT)
def _story(store: Store, table_id: str, ending: State) -> tuple[Story, Highlights]:
    """A story holds no name and never changes, so it is safe to keep."""
    with store.session() as session:
        entries = reports.journal(session, table_id)
    story = retell(entries, ending)
    return story, highlights_of(story)
