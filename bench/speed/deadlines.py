"""How promptly deadlines are acted on among 20,000 live games, sending at a short code's rate."""

import time
from collections.abc import Iterator

from msgspec.structs import replace

from bench.speed.data import Data
from bench.speed.figures import Figure
from bench.speed.load import p99
from bench.speed.recording import Script, read_table
from bench.speed.rig import SHORT_CODE, Rig, serving, wait_until
from smsgame.budget import Need
from smsgame.table.waits import Turn

_SPREAD_OUT, _OVER_SECONDS = 500, 10
_AT_ONCE = 10_000


def lateness(data: Data) -> Iterator[Figure]:
    games = data.large.live[:_SPREAD_OUT]
    with serving(data.large.path, SHORT_CODE) as rig:
        deadlines = _bring_forward(rig, games, _OVER_SECONDS)
        wait_until(lambda: _cleared(rig, deadlines))
        late = [at - due for at, due in zip(_timed_out_at(rig, games), deadlines, strict=True)]
    yield Figure("deadline_p99_s", "lateness of a deadline, p99", p99(late), "s", 1.5)


def all_at_once(data: Data) -> Iterator[Figure]:
    games, others = data.large.live[:_AT_ONCE], iter(data.large.live[_AT_ONCE:])
    with serving(data.large.path, SHORT_CODE) as rig:
        deadlines = _bring_forward(rig, games, over_seconds=1)
        time.sleep(deadlines[0] - time.time())
        waits: list[float] = []

        def move_and_look() -> bool:
            waits.extend(rig.replay([next(others)]).waits)
            return _cleared(rig, deadlines)

        wait_until(move_and_look, seconds=120)
        took = max(_timed_out_at(rig, games)) - deadlines[0]
    yield Figure("deadlines_cleared_s", "10,000 deadlines in one second, cleared", took, "s", 12, 6)
    yield Figure("deadlines_answer_p99_ms", "  p99 answer meanwhile", p99(waits) * 1000, "ms")


def _bring_forward(rig: Rig, games: list[Script], over_seconds: float) -> list[float]:
    """Give these turns deadlines that are soon, and evenly spread."""
    tables = [read_table(rig.store, game.table_id) for game in games]
    first = time.time() + 1 + len(games) / 2500  # time enough to write them all
    deadlines = [first + over_seconds * number / len(games) for number in range(len(games))]
    with rig.store.write() as transaction:
        for table, deadline in zip(tables, deadlines, strict=True):
            assert isinstance(table.wait, Turn)
            table.wait = replace(table.wait, deadline=deadline, remind_at=None)
            transaction.tables.save(table, deadline, Need(), mid_game=True)
    if time.time() > first:
        raise TimeoutError("The machine was too busy to set the deadlines before they fell due")
    return deadlines


def _cleared(rig: Rig, deadlines: list[float]) -> bool:
    with rig.store.read() as transaction:
        return not transaction.tables.due(deadlines[-1], 1)


def _timed_out_at(rig: Rig, games: list[Script]) -> list[float]:
    """The server's own stamp on the seat that missed its turn."""
    moments = []
    for game in games:
        stamps = [seat.timed_out_at for seat in read_table(rig.store, game.table_id).seats]
        if not any(stamps):
            raise RuntimeError("A turn that was due did not time out")
        moments.append(max(filter(None, stamps)))
    return moments
