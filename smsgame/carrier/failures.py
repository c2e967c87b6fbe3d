"""Twilio's error codes: what the sender does about each, and what the operator should know."""

from enum import StrEnum, auto

# Our own codes
NO_ANSWER = 0  # no connection, or a broken one
TIMED_OUT = 1  # Twilio had the whole call, and may have sent and billed the text

COUNTRY_OFF = 21408  # the one fault of set-up that touches only some phones


class Remedy(StrEnum):
    RETRY = auto()  # with backoff, for as long as the text matters
    RETRY_ONCE = auto()
    UNREACHABLE = auto()  # stop sending to this number
    OPTED_OUT = auto()  # send nothing until START
    DROP = auto()  # the same text would fail again
    SETUP = auto()  # only the operator can fix it


_BUSY = 20429
_BROKEN = 20500
_BAD_CREDENTIALS = 20003

_KNOWN: dict[int, tuple[Remedy, str]] = {
    NO_ANSWER: (
        Remedy.RETRY,
        "Twilio did not answer: check this machine's network and status.twilio.com.",
    ),
    TIMED_OUT: (
        Remedy.RETRY,
        "Twilio answered too slowly: the text is sent again, so a player may get it twice.",
    ),
    _BROKEN: (
        Remedy.RETRY,
        "Twilio had a fault of its own: texts are retried, and status.twilio.com says more.",
    ),
    _BUSY: (
        Remedy.RETRY,
        "Twilio is getting too many calls at once: lower SMSGAME_SEGMENTS_PER_SECOND.",
    ),
    21611: (
        Remedy.RETRY,
        "The number's queue at Twilio is full: lower SMSGAME_SEGMENTS_PER_SECOND.",
    ),
    30001: (
        Remedy.RETRY,
        "Twilio's queue overflowed: lower SMSGAME_SEGMENTS_PER_SECOND.",
    ),
    30022: (
        Remedy.RETRY,
        "Texts left faster than your 10DLC campaign allows: lower SMSGAME_SEGMENTS_PER_SECOND.",
    ),
    30036: (
        Remedy.RETRY,
        "A text went stale in Twilio's queue: lower SMSGAME_SEGMENTS_PER_SECOND.",
    ),
    30003: (
        Remedy.RETRY_ONCE,
        "A phone was off or had no signal: the text is tried once more, so do nothing.",
    ),
    30008: (
        Remedy.RETRY_ONCE,
        "A carrier lost a text without saying why: ask Twilio's support if it keeps happening.",
    ),
    21211: (
        Remedy.UNREACHABLE,
        "A player's number is not valid: they need to play from another phone.",
    ),
    21614: (
        Remedy.UNREACHABLE,
        "A player's number is not a mobile: they need to play from another phone.",
    ),
    30004: (
        Remedy.UNREACHABLE,
        "A phone or its carrier blocks your number: the player needs to unblock it.",
    ),
    30005: (
        Remedy.UNREACHABLE,
        "A player's number is unknown to its carrier: they need to play from another phone.",
    ),
    30006: (
        Remedy.UNREACHABLE,
        "A player's number is a landline or out of reach: they need to play from another phone.",
    ),
    21610: (
        Remedy.OPTED_OUT,
        "A player opted out: only they can undo that, by texting START.",
    ),
    30007: (
        Remedy.DROP,
        "A carrier filtered a text as spam: check your number's registration, and keep drink, "
        "drugs, guns, gambling and short links out of your cases.",
    ),
    21617: (
        Remedy.DROP,
        "A text was over 1,600 characters: run smsgame check-case on your cases.",
    ),
    _BAD_CREDENTIALS: (
        Remedy.SETUP,
        "Twilio refused the credentials: copy TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN again "
        "from console.twilio.com, and check that the account has funds.",
    ),
    COUNTRY_OFF: (
        Remedy.SETUP,
        "Texting a player's country is switched off: allow it in Twilio's console, under "
        "Messaging > Settings > Geo permissions.",
    ),
    21608: (
        Remedy.SETUP,
        "A trial account cannot text your players: upgrade it in Twilio's console.",
    ),
    30034: (
        Remedy.SETUP,
        "US carriers refuse texts from an unregistered number: finish A2P 10DLC registration "
        "in Twilio's console.",
    ),
}


def remedy_for(code: int, http_status: int = 0) -> Remedy:
    known = _look_up(code) or (_look_up(http_status) if http_status else None)
    return known[0] if known else Remedy.DROP


def advice(code: int) -> str:
    """One sentence for the operator: what the code means, and what to do."""
    if known := _look_up(code):
        return known[1]
    return f"Twilio reported error {code}: see https://www.twilio.com/docs/api/errors/{code}."


def _look_up(code: int) -> tuple[Remedy, str] | None:
    # An answer with no code of Twilio's, such as a gateway's, is known by its HTTP status.
    if code // 100 in (5, 205):
        code = _BROKEN
    return _KNOWN.get({401: _BAD_CREDENTIALS, 429: _BUSY}.get(code, code))


class SendError(Exception):
    """A call to Twilio failed. Twilio's own message is left out, as it can hold a number."""

    def __init__(self, code: int, http_status: int = 0) -> None:
        super().__init__(code, http_status)
        self.code = code
        self.http_status = http_status
        self.remedy = remedy_for(code, http_status)

    def __str__(self) -> str:
        return advice(self.code)
