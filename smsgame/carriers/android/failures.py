"""What can go wrong with the phone, and what the operator should do. The app has no error codes,
so these are ours."""

from enum import IntEnum

from smsgame.carriers import Fate, Outcome
from smsgame.errors import OperatorError

OLDEST_VERSION = (1, 66, 2)  # before it, one player's second "1" has the id of their first


class Trouble(IntEnum):
    UNREACHABLE = 101
    NO_ANSWER = 102  # it had the whole call, and may have acted on it
    BAD_CREDENTIALS = 103
    NOT_THE_APP = 104
    APP_FAULT = 105
    OLD_APP = 106
    FLAT = 107
    UNWELL = 108
    STUCK = 109
    REJECTED = 110
    NOT_SENT = 111
    NOT_DELIVERED = 112


_ADVICE: dict[int, str] = {
    Trouble.UNREACHABLE: (
        "Nothing answers at ANDROID_GATEWAY_URL: check that the phone is on and on this network, "
        "that the app's local server is running, and that its address has not changed."
    ),
    Trouble.NO_ANSWER: (
        "The phone did not finish answering: wake it, turn off battery optimisation for the app, "
        "and check its Wi-Fi."
    ),
    Trouble.BAD_CREDENTIALS: (
        "The app refused the credentials: copy ANDROID_GATEWAY_USER and ANDROID_GATEWAY_PASSWORD "
        "again from its local server's details."
    ),
    Trouble.NOT_THE_APP: (
        "What answers at ANDROID_GATEWAY_URL is not a recent SMS Gateway in local mode: copy the "
        "local address from the app, and install its latest release."
    ),
    Trouble.APP_FAULT: "The app reported a fault of its own: restart it if this keeps happening.",
    Trouble.OLD_APP: (
        f"Before {'.'.join(map(str, OLDEST_VERSION))} the app loses repeated texts, such as a "
        "second 1: install its latest release."
    ),
    Trouble.FLAT: "The phone's battery is nearly flat: plug it in.",
    Trouble.UNWELL: "The app says that it is failing: open it to see why, or restart the phone.",
    Trouble.STUCK: (
        "Texts are stuck on the phone: if its screen asks about sending many messages, allow them "
        "and lower SMSGAME_SEGMENTS_PER_SECOND, or else check its signal and restart the app."
    ),
    Trouble.REJECTED: "The app would not take a text: install its latest release.",
    Trouble.NOT_SENT: (
        "The phone could not send a text: if this keeps happening, check its signal, its plan, "
        "and the app's SMS permission."
    ),
    Trouble.NOT_DELIVERED: (
        "A text left the phone but did not arrive: it is tried once more, so do nothing."
    ),
}
_OUTCOMES = {
    Trouble.BAD_CREDENTIALS: Outcome.NOTHING_GETS_THROUGH,
    Trouble.NOT_THE_APP: Outcome.NOTHING_GETS_THROUGH,
    Trouble.STUCK: Outcome.NOTHING_GETS_THROUGH,
    Trouble.NOT_DELIVERED: Outcome.PHONE_OFF,
}


def advice(code: int) -> str:
    return _ADVICE.get(code, "It came from the carrier that was in use before.")


def needs_operator(code: int) -> bool:
    """Only what no live check would show, or a fault that is mended would fail for a day."""
    return code == Trouble.REJECTED


def fate_of(trouble: Trouble, *, billed: bool = True) -> Fate:
    return Fate(_OUTCOMES.get(trouble, Outcome.TRY_LATER), billed, int(trouble), advice(trouble))


class GatewayError(OperatorError):
    """A call failed. The app's own message is left out, as it can hold a number."""

    def __init__(self, trouble: Trouble, http_status: int = 0) -> None:
        super().__init__(advice(trouble))
        self.trouble = trouble
        self.http_status = http_status
