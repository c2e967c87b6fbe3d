"""How a player feels about the game, which we may pass on in our own words."""

from enum import StrEnum, auto


class Mood(StrEnum):
    LAUGH = auto()
    GROAN = auto()
    THREAT = auto()
    GG = auto()
