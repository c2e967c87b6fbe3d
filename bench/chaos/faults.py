"""What the judge can find."""

from enum import StrEnum


class Fault(StrEnum):
    LOST_MOVE = "moves lost"
    DOUBLE_MOVE = "moves applied twice"
    MISSING_TEXT = "owed texts missing"
    MISSING_NEWS = "rivals' plays never told"
    WRONG_CARD = "cards shown to the wrong phone"
    UNFAIR_TIME_OUT = "turns lost unfairly"
    ENDLESS_PAUSES = "pausers never refused"
    SILENCE = "strangers ignored without notice"
    UNFINISHED = "games that did not end"


Finding = tuple[Fault, str]  # and its evidence
