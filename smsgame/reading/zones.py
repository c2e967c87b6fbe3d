"""Time zones, as players name them. `gazetteer.py` makes the list of places.

Besides plain names, it has each state's code as ",ma", and as "cambridge,ma" each town whose zone
its name and its region do not agree on.
"""

from collections.abc import Container, Iterator, Sequence
from functools import cache

from msgspec import Struct

import templates

PLACES = templates.ROOT / "phrasebook" / "learned" / "places.txt"
_MOST_WORDS = 4


class Whereabouts(Struct, frozen=True):
    zone: str
    loose: bool  # its parts disagree, or a strange word stands beside them


def zone_named(words: Sequence[str]) -> str | None:
    """If the words are all one place, or a place and where it is: "Portland, Maine"."""
    zones = _zones_by_place()
    if zone := zones.get("".join(words)):
        return zone
    for cut in range(1, min(len(words), _MOST_WORDS + 1)):
        town, region = "".join(words[:cut]), "".join(words[cut:])
        if zone := zones.get(f"{town},{region}"):
            return zone
        if town in zones and zones[town] == (zone_of_state(region) or zones.get(region)):
            return zones[town]
    return None


def zone_of_state(code: str) -> str | None:
    """Only for a word that follows a place: IN, OR and ME are words too."""
    return _zones_by_place().get(f",{code}")


def whereabouts(words: Sequence[str], common: Container[str]) -> Whereabouts | None:
    """The one place that a sentence names. Nice and Reading count only if there is no other."""
    named = [it for it in places_in(words) if words[max(it[0] - 1, 0)] != "not"]
    found = [it for it in named if it[1] - it[0] > 1 or words[it[0]] not in common] or named
    if not found:
        return None
    start, end, zone = found[0]
    for further in range(min(end + _MOST_WORDS, len(words)), end, -1):
        if with_its_region := zone_named(words[start:further]):
            end, zone = further, with_its_region
            break
    after = "".join(words[end : end + 1])
    state = zone_of_state(after) if after not in common or end + 1 == len(words) else None
    if wider := state or next((other for at, _, other in named if at == end), None):
        return Whereabouts(wider, loose=True)
    if any(at > end and other != zone for at, _, other in found):
        return None
    beside = (*words[:start][-1:], *words[end : end + 1])
    return Whereabouts(zone, loose=any(word not in common for word in beside))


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
