"""Time zones: guessed from a number, or named by a player."""

from functools import cache
from zoneinfo import available_timezones

import phonenumbers
from phonenumbers import timezone

from smsgame.talk.noise import words_of

# Where a number could be in several zones, the one where most people live.
_POPULOUS = ("America/New_York", "Australia/Sydney", "Europe/London", "America/Sao_Paulo")
_ALIASES = {
    "America/New_York": "eastern et est edt nyc boston miami atlanta washington philadelphia",
    "America/Chicago": "central ct cst cdt dallas houston austin minneapolis",
    "America/Denver": "mountain mt mst mdt saltlakecity",
    "America/Los_Angeles": "pacific pt pst pdt la seattle portland sanfrancisco sandiego",
    "America/Anchorage": "alaska",
    "Pacific/Honolulu": "hawaii",
    "Europe/London": "uk gmt bst england scotland wales manchester edinburgh",
    "Europe/Paris": "cet cest",
    "Asia/Kolkata": "india delhi mumbai",
    "Australia/Sydney": "aest aedt",
    "UTC": "utc",
}


def guess_zone(number: phonenumbers.PhoneNumber) -> str:
    zones = [zone for zone in timezone.time_zones_for_number(number) if "Unknown" not in zone]
    if not zones:
        region = phonenumbers.region_code_for_country_code(number.country_code or 0)
        example = phonenumbers.example_number(region)
        zones = list(timezone.time_zones_for_number(example)) if example else ["UTC"]
    return next((zone for zone in _POPULOUS if zone in zones), zones[0])


def find_zone(words: list[str]) -> str | None:
    return _zones_by_name().get("".join(words))


@cache
def _zones_by_name() -> dict[str, str]:
    # Only Area/City zones: the rest, like EST and Etc/GMT+5, ignore daylight saving.
    zones = sorted(z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
    return {
        **{"".join(words_of(zone.rpartition("/")[2])): zone for zone in zones},
        **{"".join(words_of(zone)): zone for zone in zones},
        **{alias: zone for zone, aliases in _ALIASES.items() for alias in aliases.split()},
    }
