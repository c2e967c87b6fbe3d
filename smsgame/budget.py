"""The daily segment budget, which runs from midnight UTC and belongs first to the games in play.

A game is dealt only if what it should need is still free, and that is then held for it. Look-ups
and newcomers get what is left, each phone within its own share. Games that run long have the room
between 100% and 115%, and the rest is for saying that we have run out.
"""

from collections.abc import Iterable
from enum import IntEnum

from msgspec import Struct

from engine.view import Mode
from smsgame.table.model import Table
from smsgame.table.options import Options
from smsgame.table.pace import DAY, HOUR, Times
from smsgame.table.waits import Dormant, Lobby, Over

PHONE_SHARE = 0.2  # of the budget: a few SOLO games, and less than the room above 100%
ESSENTIALS = 1.15  # times the share, for what a player cannot do without

# A little over the simulation's means, by seats. A test holds them to it.
_TURNS = {Mode.GOOD_COP: {2: 32, 3: 38, 4: 46, 5: 48}, Mode.BAD_COP: {2: 21, 3: 26, 4: 33, 5: 38}}
_TURNS_ALWAYS_LEFT = 8
_SEGMENTS_A_TURN = 5.5  # a person's; a bot's turn costs nothing of its own
_BRISK = 6  # turns played in the time allowed for one


class Level(IntEnum):
    """Percentages of the budget."""

    ALL_PROMISED = 100  # counting what is held for games: no deal, and no answer to a newcomer
    NO_LOOK_UPS = 108  # likewise counted: none even for those in a game
    GAMES_FIRST = 110  # likewise counted: no notice to a newcomer, while any game needs the rest
    GAMES_STOP = 115
    ONLY_PLAYERS_TOLD = 120
    HARD_CAP = 125

    def reached(self, segments: float, budget: int) -> bool:
        return segments * 100 >= self * budget


class Need(Struct, frozen=True):
    """What a game should still send."""

    segments: float = 0
    a_second: float = 0
    lapses_at: float = 0  # unless someone is heard from

    def within(self, seconds: float) -> float:
        return min(self.segments, self.a_second * seconds)


def estimate(options: Options, times: Times, seats: int, people: int, played: int = 0) -> Need:
    a_turn = _SEGMENTS_A_TURN * people / seats
    if options.everyone_is_told:
        a_turn += 0.75 * people
    segments = a_turn * max(_TURNS[options.mode][seats] - played, _TURNS_ALWAYS_LEFT)
    # With no one to wait for, a game goes as fast as one person can type.
    return Need(segments, segments if people == 1 else a_turn * _BRISK / times.turn)


def need_of(table: Table, times: Times) -> Need:
    if isinstance(table.wait, Lobby | Dormant | Over):
        return Need()
    people, played = len(table.people_in_play()), table.dealt.turns_played
    need = estimate(table.options, times, len(table.seats), people, played)
    patience = HOUR if people == 1 else DAY + times.turn
    return Need(need.segments, need.a_second, table.heard_at + patience)


def held_today(needs: Iterable[Need], now: float) -> float:
    return sum(need.within(next_midnight(now) - now) for need in needs)


def fits(new: Need, others: list[Need], spent: int, budget: int, now: float) -> bool:
    """Through today; and, so that the last minutes of a day cannot overbook the next, tomorrow."""
    today, everyone = next_midnight(now) - now, [new, *others]
    tomorrow = sum(need.within(today + DAY) - need.within(today) for need in everyone)
    return spent + held_today(everyone, now) <= budget and (tomorrow <= budget or not others)


def next_midnight(now: float) -> float:
    return (now // DAY + 1) * DAY
