"""Quiet hours, as people say them: "22-7", "nothing after 10", "only between 8am and 9pm"."""

import re

from msgspec import Struct

from smsgame.reading.noise import words_of
from smsgame.reading.words import NEGATIONS, word_set
from smsgame.table.clock import MAX_QUIET_HOURS, Quiet

_USUAL = (21, 8)
_SPELLED = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NAMED = {"midnight": (12, "a"), "noon": (12, "p"), "midday": (12, "p")}
_TIME = re.compile(
    rf"(?<![a-z\d])(\d\d?|{'|'.join([*_SPELLED, *_NAMED])})(?:[:.h]?([0-5]\d))?h?"
    r"(?: ?(?:oclock )?(?:([ap])\.?m?|(?:at|in the) (night|evening|morning)))?(?![a-z\d])"
)
_ENDS = word_set("before b4 until till til end ends")
_ALLOWING = word_set("only fine can ok okay awake up")
_FORBIDDING = NEGATIONS | word_set("no nothing stop quiet sleep asleep mute")
_BY_DAY = word_set("work school class office")
_BY_NIGHT = word_set("night nights overnight morning sleep asleep bed bedtime")
_SMALL_HOURS = range(2, 6)
_AS_OFTEN_PM = range(1, 7)
_NOON = 12


class _Time(Struct, frozen=True):
    hour: int
    past_the_hour: bool
    half: str | None  # "a" or "p"


def quiet_in(text: str, current: Quiet | None) -> Quiet | None:
    """Whole hours that cover what was asked for. An end that is not given stays as it is."""
    text = _plain(text)
    found = list(_TIME.finditer(text))
    if not 1 <= len(found) <= 2:
        return None
    words, times = set(words_of(text)), [_time(match) for match in found]
    cues = [not _ENDS.isdisjoint(words_of(text[: match.start()])[-3:]) for match in found]
    allowing = bool(words & _ALLOWING) and not words & _FORBIDDING
    if len(times) == 2:
        start, end = reversed(times) if allowing != cues[0] else times
        return _both(start, end, by_day=bool(words & _BY_DAY))
    usual_start, usual_end = current or _USUAL
    if cues[0] != allowing:
        hour = _hours(times[0], round_up=True)[0]
        return _valid(usual_start, hour) or ((hour - MAX_QUIET_HOURS) % 24, hour)
    hour = _bedtimes(times[0])[0]
    if 3 <= hour < 18:
        return None  # "you woke me at 6am" gives no bedtime
    return _valid(hour, usual_end) or (hour, (hour + MAX_QUIET_HOURS) % 24)


def is_plainly_the_night(quiet: Quiet, text: str) -> bool:
    """There is one span of quiet hours, so a request about the day would cost them their night."""
    start, end = quiet
    covered = all((hour - start) % 24 < (end - start) % 24 for hour in _SMALL_HOURS)
    times = [_time(match) for match in _TIME.finditer(_plain(text))]
    placed = any(it.half or it.hour > _NOON for it in times) or _BY_NIGHT & set(words_of(text))
    guessed = not placed and any(it.hour in _AS_OFTEN_PM and it.hour in quiet for it in times)
    return covered and end < _NOON and not guessed


def _plain(text: str) -> str:
    return text.lower().replace("'", "").replace("’", "")


def _time(match: re.Match[str]) -> _Time:
    said, minutes, half, part_of_day = match.groups()
    if said in _NAMED:
        return _Time(_NAMED[said][0], False, _NAMED[said][1])
    hour = int(said) if said.isdecimal() else _SPELLED.index(said) + 1
    if part_of_day:
        half = "p" if part_of_day != "morning" and 5 <= hour < 12 else "a"
    return _Time(hour, minutes not in (None, "00"), half)


def _both(start: _Time, end: _Time, *, by_day: bool) -> Quiet | None:
    if max(start.hour, end.hour) > 24:
        return None
    starts, ends = _hours(start), _hours(end, round_up=True)
    if start.hour > 12 or end.hour > 12:  # a 24-hour clock
        return _valid(starts[0], ends[0])
    if not by_day and not (start.half is None and start.hour < end.hour):
        starts = _bedtimes(start)
    return next(filter(None, (_valid(a, b) for a in starts for b in ends)), None)


def _hours(time: _Time, *, round_up: bool = False) -> list[int]:
    """Each hour of the day that it may be, the one as written first."""
    if time.hour > 12 or time.hour == 0:
        hours = [time.hour]
    elif time.half:
        hours = [time.hour % 12 + (12 if time.half == "p" else 0)]
    else:
        hours = [time.hour, time.hour + 12]
    return [(hour + (round_up and time.past_the_hour)) % 24 for hour in hours]


def _bedtimes(time: _Time) -> list[int]:
    return sorted(_hours(time), key=lambda hour: (hour - 18) % 24)


def _valid(start: int, end: int) -> Quiet | None:
    return (start, end) if 0 < (end - start) % 24 <= MAX_QUIET_HOURS else None
