"""The daily segment budget, which runs from midnight UTC. No level of it ends a game."""

from enum import IntEnum

from smsgame.table.pace import DAY


class Budget(IntEnum):
    """Each level starts at this percentage of the budget."""

    AMPLE = 0
    NO_NEW_GAMES = 80
    CLOCKS_FROZEN = 100  # players can still move, and be told so
    NOTHING_SENT = 125

    @classmethod
    def of(cls, spent: int, daily_segments: int) -> "Budget":
        spent = max(spent, 0)  # a refund can land just after midnight
        return max(level for level in cls if spent * 100 >= level * daily_segments)


def next_midnight(now: float) -> float:
    return (now // DAY + 1) * DAY
