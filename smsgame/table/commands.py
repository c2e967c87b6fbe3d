"""What a seated player can ask of a table, and the table's own reasons to say no."""

from enum import StrEnum

from msgspec import Struct

from engine.moves import TurnMove


class _Command(Struct, frozen=True, tag=True):
    pass


class MakeMove(_Command, frozen=True):
    """Played now on the player's turn, and kept as a plan at any other time."""

    move: TurnMove


class Kick(_Command, frozen=True):
    seat: int


class Order(StrEnum):
    BLOCK = "block"
    PASS = "pass"
    AGREE = "agree"
    DOUBT = "doubt"
    DROP_PLAN = "drop_plan"
    DEAL = "deal"
    ADD_BOT = "add_bot"
    AWAY = "away"
    LEAVE = "leave"
    PAUSE = "pause"
    RESUME = "resume"


Command = MakeMove | Kick | Order


class Refusal(StrEnum):
    ALREADY_DEALT = "already_dealt"
    NOT_DEALT = "not_dealt"
    NOT_HOST = "not_host"
    TABLE_FULL = "table_full"
    TOO_FEW = "too_few"
    KICK_SELF = "kick_self"
    STILL_PLAYING = "still_playing"
    NOT_A_PLAYER = "not_a_player"
    BARRED = "barred"
    NO_PAUSES_LEFT = "no_pauses_left"
    IS_PAUSED = "is_paused"
    NOT_PAUSED = "not_paused"
    NOT_YOUR_PAUSE = "not_your_pause"
    PLAY_IS_OPEN = "play_is_open"
    NOTHING_TO_BLOCK = "nothing_to_block"
    NO_BLOCK = "no_block"
    NO_VERDICT = "no_verdict"
    NO_ONE_TO_NUDGE = "no_one_to_nudge"
    LET_THEM_SLEEP = "let_them_sleep"
    ALREADY_REMINDED = "already_reminded"
    SLEUTH_IS_GOOD_COP = "sleuth_is_good_cop"
    SLEUTH_NEEDS_TRAITS = "sleuth_needs_traits"
    NO_PLAN = "no_plan"


class RefusedError(Exception):
    """Raised before anything has changed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
