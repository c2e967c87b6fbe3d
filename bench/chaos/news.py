"""Comparing the phones of one game: each must hear of the plays that the others know they made."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from bench.chaos.faults import Fault, Finding
from bench.chaos.meaning import Play, Sort

_PLAYS_A_TRIM_HIDES = 2  # of each rival: a prompt and a result may be merged into one text


@dataclass
class Diary:
    made: list[tuple[float, Sort]] = field(default_factory=list)  # with when it learned of each
    heard: Counter[Play] = field(default_factory=Counter)
    trims: int = 0
    # When it last made a move whose result it then got. That text owed it all earlier news,
    # whereas the ending may leave out whatever came later.
    told_up_to: float = 0


def untold(diaries: dict[str, Diary]) -> Iterator[Finding]:
    """By name. A rival's discard may be trimmed without a word."""
    for reader, diary in diaries.items():
        for rival in diaries.keys() - {reader}:
            owed = Counter(
                Play(rival, sort)
                for at, sort in diaries[rival].made
                if at < diary.told_up_to and sort is not Sort.DISCARD
            )
            missing = [str(play.sort) for play in (owed - diary.heard).elements()]
            if len(missing) > diary.trims * _PLAYS_A_TRIM_HIDES:
                yield Fault.MISSING_NEWS, f"{reader} never heard of {rival}'s {missing}"
