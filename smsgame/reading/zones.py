"""Time zones, as players name them. `gazetteer.py` makes the list of places."""

from collections.abc import Iterator, Sequence
from functools import cache

import templates

PLACES = templates.ROOT / "phrasebook" / "learned" / "places.txt"
_MOST_WORDS = 4


def zone_named(words: Sequence[str]) -> str | None:
    """If the words are all one place, or a place and where it is: "Portland, Maine"."""
    found = list(places_in(words))
    covered = sum(end - start for start, end, _ in found)
    return found[-1][2] if found and covered == len(words) else None


def places_in(words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Where each place starts and ends, and its zone. "New Mexico" is not Mexico."""
    zones, start = _zones_by_place(), 0
    while start < len(words):
        for end in range(min(start + _MOST_WORDS, len(words)), start, -1):
            if zone := zones.get("".join(words[start:end])):
                yield start, end, zone
                start = end - 1
                break
        start += 1


@cache
def _zones_by_place() -> dict[str, str]:
    lines = [line.split() for line in PLACES.read_text("ascii").splitlines() if line[0] != "#"]
    return {place: zone for zone, *places in lines for place in places}
