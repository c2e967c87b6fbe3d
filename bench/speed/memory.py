"""Resident memory with 20,000 live games, over a soak in which every text is sent."""

from collections.abc import Iterator

from bench.speed.data import Data
from bench.speed.figures import Figure
from bench.speed.rig import UNPACED, serving, wait_until
from bench.speed.usage import megabytes

_ROUNDS, _GAMES_A_ROUND = 6, 400
_FLAT = 1.05


def soak(data: Data) -> Iterator[Figure]:
    """Each round plays games that no earlier round touched, so that a cache of them would show."""
    resident = []
    with serving(data.large.path, UNPACED) as rig:
        pids = rig.servers[0].pids
        for start in range(0, _ROUNDS * _GAMES_A_ROUND, _GAMES_A_ROUND):
            rig.replay(data.large.live[start : start + _GAMES_A_ROUND])
            wait_until(lambda: not rig.texts_waiting())
            resident.append(megabytes(pids))
    yield Figure("rss_mb", "resident memory", max(resident), "MB", 150, 100)
    growth = resident[-1] / resident[_ROUNDS // 2 - 1]
    yield Figure("rss_growth_ratio", "  at the soak's end / at its middle", growth, "x", _FLAT)
