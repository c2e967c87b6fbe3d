"""A case at a glance: each colour parts the suspects into sides, and each clue points at one."""

from msgspec import Struct

from engine.cards import CLUES_BY_BACK, Back, Card, Cards
from engine.case import Case


class Side(Struct, frozen=True):
    suspects: list[str]
    clues: list[str]
    trait: str | None


def line_up(case: Case) -> dict[Back, list[Side]]:
    sides: dict[Back, list[Side]] = {}
    for back, clues in CLUES_BY_BACK.items():
        by_suspects: dict[Cards, list[Card]] = {}
        for clue in clues:
            by_suspects.setdefault(case.puzzle.fitting([clue]), []).append(clue)
        sides[back] = [
            Side(
                [case.names[suspect] for suspect in suspects],
                [case.clues[clue] for clue in pointing],
                case.trait_of(pointing[0]),
            )
            for suspects, pointing in by_suspects.items()
        ]
    return sides
