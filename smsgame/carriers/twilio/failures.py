"""Twilio's error codes: what the sender does about each, and what the operator should know."""

from smsgame.carriers import Fate, Outcome
from smsgame.errors import OperatorError

# Our own codes
NO_ANSWER = 0  # no connection, or a broken one
TIMED_OUT = 1  # Twilio had the whole call, and may have sent and billed the text

SUSPENDED = 30002

# These touch only some phones, yet only the operator can mend them.
COUNTRY_OFF = 21408
_CARRIER_CAPS = (30023, 30027)

# An answer with no code of Twilio's, such as a gateway's, is known by its HTTP status.
_SERVER_FAULTS = (*range(500, 600), *range(20500, 20600))

_ADVICE: dict[Outcome, dict[tuple[int, ...], str]] = {
    Outcome.TRY_LATER: {
        (NO_ANSWER,): "Twilio did not answer: check this machine's network and status.twilio.com.",
        (TIMED_OUT,): (
            "Twilio answered too slowly: the text is sent again, so a player may get it twice."
        ),
        (*_SERVER_FAULTS, 30017, 30410): (
            "Twilio or a carrier had a passing fault: texts are retried, and status.twilio.com "
            "says more."
        ),
        (429, 20429, 21611, 30001, 30022, 30036): (
            "Texts left faster than Twilio or your registration allows: lower "
            "SMSGAME_SEGMENTS_PER_SECOND."
        ),
        _CARRIER_CAPS: (
            "A US carrier has had all the texts that your registration allows it today: lower "
            "SMSGAME_DAILY_SEGMENTS, or register for more."
        ),
    },
    Outcome.PHONE_OFF: {
        (30003,): "A phone was off or had no signal: the text is tried once more, so do nothing.",
        (30008,): (
            "A carrier lost a text without saying why: ask Twilio's support if it keeps happening."
        ),
        (30450, 30610): (
            "Twilio is blocking texts to one phone for now: if it lasts, check SMS Pumping "
            "Protection and Compliance Toolkit in Twilio's console."
        ),
    },
    Outcome.UNREACHABLE: {
        (21211, 21612, 21614, 30005, 30006): (
            "A player's number is not a mobile that yours can reach: they need to play from "
            "another phone."
        ),
        (30004,): "A phone or its carrier blocks your number: the player needs to unblock it.",
        (COUNTRY_OFF,): (
            "Texting a player's country is switched off: allow it in Twilio's console, under "
            "Messaging > Settings > Geo permissions."
        ),
    },
    Outcome.OPTED_OUT: {
        (21610,): "A player opted out: only they can undo that, by texting START.",
    },
    Outcome.REFUSED: {
        (30007,): (
            "A carrier filtered a text as spam: check your number's registration, and keep drink, "
            "drugs, guns, gambling and short links out of your cases."
        ),
        (21617,): "A text was over 1,600 characters: run smsgame check-case on your cases.",
    },
    Outcome.NOTHING_GETS_THROUGH: {
        (401, 20003): (
            "Twilio refused the credentials: copy TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN again "
            "from console.twilio.com, and check that the account has funds."
        ),
        (
            10001,
            20005,
            SUSPENDED,
        ): "The account is suspended or closed: see Billing in Twilio's console.",
        (572006,): "A trial account cannot send the game's texts: upgrade it in Twilio's console.",
        (21608,): (
            "The account may text only numbers that you have verified: it must be paid, and have "
            "an approved primary compliance profile, under Trust Hub in Twilio's console."
        ),
        (63038,): "The account has reached its daily limit: wait, or ask Twilio to raise it.",
        (21212, 21606, 21701, 21703, 21704, 21711): (
            "Twilio will not send from this number or Messaging Service: check "
            "TWILIO_PHONE_NUMBER and TWILIO_MESSAGING_SERVICE_SID with smsgame doctor."
        ),
        (21609,): (
            "Twilio refused our address for delivery reports: set SMSGAME_PUBLIC_URL to a public "
            "https address."
        ),
        (30032,): "The toll-free number is not verified: finish that in Twilio's console.",
        (30034,): (
            "US carriers refuse texts from an unregistered number: finish A2P 10DLC registration "
            "in Twilio's console."
        ),
    },
}
_KNOWN = {
    code: (outcome, words)
    for outcome, groups in _ADVICE.items()
    for codes, words in groups.items()
    for code in codes
}


def outcome_of(code: int) -> Outcome:
    """Twilio adds codes, and a new one may be an outage, so it is no reason to drop a text."""
    return _KNOWN[code][0] if code in _KNOWN else Outcome.TRY_LATER


def fate_of(code: int, http_status: int = 0) -> Fate:
    """A call that Twilio refused is free. One that timed out, or a text that bounced, is not."""
    billed = code != NO_ANSWER and not http_status
    return Fate(outcome_of(code), billed, code, advice(code))


def needs_operator(code: int) -> bool:
    return code in (COUNTRY_OFF, *_CARRIER_CAPS) or outcome_of(code) is Outcome.NOTHING_GETS_THROUGH


def advice(code: int) -> str:
    """One sentence for the operator: what the code means, and what to do."""
    if code in _KNOWN:
        return _KNOWN[code][1]
    return f"Twilio reported error {code}: see https://www.twilio.com/docs/api/errors/{code}."


class CallError(OperatorError):
    """A call to Twilio failed. Twilio's own message is left out, as it can hold a number."""

    def __init__(self, code: int, http_status: int = 0) -> None:
        super().__init__(advice(code))
        self.code = code
        self.http_status = http_status
