"""What a move costs: beside the peer, in a large database, and late in a long game."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from statistics import median

from bench.speed import peer
from bench.speed.data import Data, Database
from bench.speed.figures import Figure
from bench.speed.load import CLIENTS, Run
from bench.speed.recording import Script, Studio
from bench.speed.rig import copy_of, serving
from smsgame.sandbox.offline import Offline

_ROUNDS = 3  # the two sides of a ratio take turns, and the median of each is kept
_FLAT = 1.3
_MUST, _AIM = 0.75, 0.5  # of the peer's CPU
_LONG_GAMES, _TURNS_TIMED = 30, 12


def against_the_peer(data: Data) -> Iterator[Figure]:
    rounds = [
        (_replay(data, data.small, data.games), peer.echo(data.games)) for _ in range(_ROUNDS)
    ]
    ours, theirs = zip(*rounds, strict=True)
    cpu, peer_cpu = (median(run.cpu_ms for run in runs) for runs in (ours, theirs))
    yield Figure(
        "move_cpu_ratio", "server CPU a move / the peer's echo", cpu / peer_cpu, "x", _MUST, _AIM
    )
    yield Figure("move_cpu_ms", "  a move", cpu, "ms")
    yield Figure("rapidsms_cpu_ms", "  RapidSMS's echo", peer_cpu, "ms")
    apart = _replay(data, data.small, data.games, reconnect=True).cpu_ms
    yield Figure("move_cpu_reconnecting_ms", "  a move, on a connection of its own", apart, "ms")
    for sort, count in Counter(t.sort for game in data.games for t in game.texts).most_common():
        yield Figure(f"moves_{sort}", f"  moves in a round: {sort}", count, "texts")

    p99, peer_p99 = (median(run.p99_ms for run in runs) for runs in (ours, theirs))
    yield Figure("answer_p99_ms", f"p99 answer with {CLIENTS} clients", p99, "ms", peer_p99, 25)
    yield Figure("rapidsms_p99_ms", "  RapidSMS's", peer_p99, "ms")
    rate, peer_rate = (median(run.per_second for run in runs) for runs in (ours, theirs))
    yield Figure("moves_per_second", "moves, in one process", rate, "/s")
    yield Figure("rapidsms_per_second", "  RapidSMS's echoes, in two", peer_rate, "/s")


def without_passes(data: Data) -> Iterator[Figure]:
    """A LIVE game cannot go on without its PASSes, so these are the games that have none."""
    games = [game for game in data.games if all(text.sort != "pass" for text in game.texts)]
    rounds = [
        (_replay(data, data.small, games).cpu_ms, peer.echo(games).cpu_ms) for _ in range(_ROUNDS)
    ]
    cpu, peer_cpu = map(median, zip(*rounds, strict=True))
    measure = f"CPU a move / the peer's echo, in {len(games)} games with no PASS"
    yield Figure("move_no_pass_cpu_ratio", measure, cpu / peer_cpu, "x")
    yield Figure("move_no_pass_cpu_ms", "  a move", cpu, "ms")


def by_database_size(data: Data) -> Iterator[Figure]:
    sizes = (data.small, data.large)
    rounds = [
        [_replay(data, database, data.games[:32]).cpu_ms for database in sizes]
        for _ in range(_ROUNDS)
    ]
    small, large = map(median, zip(*rounds, strict=True))
    yield Figure("move_large_ratio", "a move, 100,000 games / 100", large / small, "x", _FLAT)
    yield Figure("move_large_cpu_ms", "  CPU at 100,000", large, "ms")
    small, large = _idle_sweep_ms(*sizes)
    yield Figure(
        "sweep_large_ratio", "an idle sweep, 100,000 games / 100", large / small, "x", _FLAT
    )
    yield Figure("sweep_large_cpu_ms", "  CPU at 100,000", large, "ms")


def by_turn(data: Data) -> Iterator[Figure]:
    studio, stretches = Studio(), []
    tables = [studio.deal(4) for _ in range(_LONG_GAMES)]
    turn = 0
    for start in (5, 250):
        for table_id in tables:
            studio.play(table_id, start - turn, stalling=True)
        database = studio.save(data.folder / f"turn{start}.db")
        scripts = [studio.play(table_id, _TURNS_TIMED, stalling=True) for table_id in tables]
        stretches.append((database, [script for script in scripts if script.texts]))
        turn = start + _TURNS_TIMED
    costs: list[list[float]] = [[], []]
    for _ in range(_ROUNDS):
        for (database, scripts), cost in zip(stretches, costs, strict=True):
            with serving(database) as rig:
                rig.replay(scripts[:2])
                cost.append(rig.replay(scripts[2:]).cpu_ms)
    early, late = map(median, costs)
    yield Figure("move_late_ratio", "a move, turn 250 / turn 5", late / early, "x", _FLAT)
    yield Figure("move_late_cpu_ms", "  CPU at turn 250", late, "ms")


def _replay(data: Data, database: Database, games: list[Script], *, reconnect: bool = False) -> Run:
    with serving(database.path) as rig:
        rig.replay(data.warm_up)
        return rig.replay(games, reconnect=reconnect)


def _idle_sweep_ms(small: Database, large: Database) -> list[float]:
    """Timed in this process: in a server, one sweep a second is lost among the other jobs."""
    with (
        copy_of(small.path) as small_url,
        copy_of(large.path) as large_url,
        closing((few := Offline(now=time.time(), database_url=small_url)).store),
        closing((many := Offline(now=time.time(), database_url=large_url)).store),
    ):
        rounds = [(_sweep_ms(few), _sweep_ms(many)) for _ in range(500)]
    return [median(costs) for costs in zip(*rounds, strict=True)]


def _sweep_ms(offline: Offline) -> float:
    offline.wall += 1  # or the heartbeat would have nothing new to write
    started = time.process_time()
    offline.service.sweep()
    return (time.process_time() - started) * 1000
