"""What a person brings from earlier games: the cases seen, and each group's score."""

from collections.abc import Iterable
from hashlib import sha256

from msgspec import Struct

GROUPS_KEPT = 8  # the latest


class Score(Struct, frozen=True, array_like=True):
    games: int = 0
    wins: int = 0

    def after_a_game(self, *, won: bool) -> "Score":
        return Score(self.games + 1, self.wins + won)


class Record(Struct, omit_defaults=True):
    cases: dict[str, int] = {}
    scores: dict[str, Score] = {}  # by group

    def add_game(self, case: str, group: str, *, won: bool) -> None:
        before = self.scores.pop(group, Score())
        latest = [*self.scores.items(), (group, before.after_a_game(won=won))]
        self.scores = dict(latest[-GROUPS_KEPT:])
        if case:
            self.cases[case] = self.cases.get(case, 0) + 1


def group_of(players: Iterable[str]) -> str:
    """The same for the same people, and names none of them."""
    return sha256(" ".join(sorted(players)).encode()).hexdigest()[:10]


def least_seen(cases: list[str], records: list[Record]) -> str:
    return min(cases, key=lambda case: sum(record.cases.get(case, 0) for record in records))
