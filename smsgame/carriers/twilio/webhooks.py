"""The addresses that we give Twilio to call."""

from urllib.parse import quote

# Twilio's "connection overrides", read from any webhook URL and left out of the signature.
# Without them it retries only a failed connection, so one 500 would lose a move.
# All tries share 15 seconds, so a read must time out well before that to be tried again.
RETRIES = "#rc=5&rt=4000&rp=ct,rt,5xx"


def inbound_url(public_url: str) -> str:
    return f"{public_url}/sms{RETRIES}"


def status_url(public_url: str, reference: str) -> str:
    """Carries our own name for the text, since a callback can arrive before we know Twilio's."""
    return f"{public_url}/sms/status?text={quote(reference, safe='')}{RETRIES}"
