"""A case at a glance: each colour parts the suspects into sides, and each clue points at one."""

from msgspec import Struct

from engine.cards import CLUES_BY_BACK, Back, Cards
from engine.case import Case


class Side(Struct, frozen=True):
    suspects: list[str]
    clues: list[str]


def line_up(case: Case) -> dict[Back, list[Side]]:
    sides: dict[Back, list[Side]] = {}
    for back, clues in CLUES_BY_BACK.items():
        by_suspects: dict[Cards, list[str]] = {}
        for clue in clues:
            by_suspects.setdefault(case.puzzle.fitting([clue]), []).append(case.clues[clue])
        sides[back] = [
            Side([case.names[suspect] for suspect in suspects], texts)
            for suspects, texts in by_suspects.items()
        ]
    return sides
