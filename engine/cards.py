"""The 52 cards. Two cards with the same face and back are the same `Card`."""

from enum import StrEnum
from typing import Self


class Back(StrEnum):
    RED = "red"
    PURPLE = "purple"
    GREEN = "green"
    BLUE = "blue"


class Kind(StrEnum):
    SUSPECT = "suspect"
    CLUE = "clue"
    CRIME_SCENE = "crime_scene"
    FAIR_PLAY = "fair_play"
    FOUL_PLAY = "foul_play"
    INTERROGATE = "interrogate"
    FULL_COOPERATION = "full_cooperation"
    BLOCK = "block"
    RED_HERRING = "red_herring"


class Card(StrEnum):
    """The value is how a card is stored."""

    kind: Kind
    back: Back
    copies: int

    def __new__(cls, code: str, kind: Kind, back: Back, copies: int = 1) -> Self:
        card = str.__new__(cls, code)
        card._value_ = code
        card.kind, card.back, card.copies = kind, back, copies
        return card

    SUSPECT_1 = "s1", Kind.SUSPECT, Back.RED
    SUSPECT_2 = "s2", Kind.SUSPECT, Back.RED
    SUSPECT_3 = "s3", Kind.SUSPECT, Back.RED
    SUSPECT_4 = "s4", Kind.SUSPECT, Back.RED
    SUSPECT_5 = "s5", Kind.SUSPECT, Back.RED
    SUSPECT_6 = "s6", Kind.SUSPECT, Back.RED
    SUSPECT_7 = "s7", Kind.SUSPECT, Back.RED
    SUSPECT_8 = "s8", Kind.SUSPECT, Back.RED
    A1 = "a1", Kind.CLUE, Back.PURPLE
    A2 = "a2", Kind.CLUE, Back.PURPLE
    A3 = "a3", Kind.CLUE, Back.PURPLE
    A4 = "a4", Kind.CLUE, Back.PURPLE
    A5 = "a5", Kind.CLUE, Back.PURPLE
    B1 = "b1", Kind.CLUE, Back.GREEN
    B2 = "b2", Kind.CLUE, Back.GREEN
    B3 = "b3", Kind.CLUE, Back.GREEN
    B4 = "b4", Kind.CLUE, Back.GREEN
    B5 = "b5", Kind.CLUE, Back.GREEN
    C1 = "c1", Kind.CLUE, Back.BLUE
    C2 = "c2", Kind.CLUE, Back.BLUE
    C3 = "c3", Kind.CLUE, Back.BLUE
    C4 = "c4", Kind.CLUE, Back.BLUE
    C5 = "c5", Kind.CLUE, Back.BLUE
    CRIME_SCENE_RED = "Sr", Kind.CRIME_SCENE, Back.RED
    CRIME_SCENE_PURPLE = "Sp", Kind.CRIME_SCENE, Back.PURPLE, 2
    CRIME_SCENE_GREEN = "Sg", Kind.CRIME_SCENE, Back.GREEN, 2
    CRIME_SCENE_BLUE = "Sb", Kind.CRIME_SCENE, Back.BLUE
    FAIR_PLAY_RED = "Ar", Kind.FAIR_PLAY, Back.RED
    FAIR_PLAY_PURPLE = "Ap", Kind.FAIR_PLAY, Back.PURPLE, 2
    FAIR_PLAY_GREEN = "Ag", Kind.FAIR_PLAY, Back.GREEN
    FAIR_PLAY_BLUE = "Ab", Kind.FAIR_PLAY, Back.BLUE, 2
    FOUL_PLAY_RED = "Or", Kind.FOUL_PLAY, Back.RED
    FOUL_PLAY_PURPLE = "Op", Kind.FOUL_PLAY, Back.PURPLE
    FOUL_PLAY_GREEN = "Og", Kind.FOUL_PLAY, Back.GREEN, 2
    FOUL_PLAY_BLUE = "Ob", Kind.FOUL_PLAY, Back.BLUE, 2
    INTERROGATE_PURPLE = "Ip", Kind.INTERROGATE, Back.PURPLE
    INTERROGATE_BLUE = "Ib", Kind.INTERROGATE, Back.BLUE
    FULL_COOPERATION = "Cr", Kind.FULL_COOPERATION, Back.RED
    BLOCK_PURPLE = "Bp", Kind.BLOCK, Back.PURPLE
    BLOCK_GREEN = "Bg", Kind.BLOCK, Back.GREEN
    RED_HERRING_RED = "Hr", Kind.RED_HERRING, Back.RED
    RED_HERRING_PURPLE = "Hp", Kind.RED_HERRING, Back.PURPLE
    RED_HERRING_GREEN = "Hg", Kind.RED_HERRING, Back.GREEN, 2
    RED_HERRING_BLUE = "Hb", Kind.RED_HERRING, Back.BLUE, 2


Cards = tuple[Card, ...]

BACKS = tuple(Back)
CLUE_BACKS = (Back.PURPLE, Back.GREEN, Back.BLUE)  # letters A, B and C
DECK: Cards = tuple(card for card in Card for _ in range(card.copies))
SUSPECTS: Cards = tuple(card for card in Card if card.kind is Kind.SUSPECT)
CLUES: Cards = tuple(card for card in Card if card.kind is Kind.CLUE)
CLUES_BY_BACK = {back: tuple(clue for clue in CLUES if clue.back is back) for back in CLUE_BACKS}
STORY_CARDS = frozenset(SUSPECTS + CLUES)  # one of each exists, and a case gives them words
SPOTS = range(1, 10)


def first_of(kind: Kind, cards: Cards | list[Card]) -> Card | None:
    for card in cards:
        if card.kind is kind:
            return card
    return None


def colours_lacking(cards: Cards) -> list[Back]:
    """The colours of which these hold no clue."""
    have = [card.back for card in cards if card.kind is Kind.CLUE]
    return [back for back in CLUE_BACKS if back not in have]
