"""Which senders are players' phones."""

import re

# RCS comes from the same phone as SMS, and a STOP by either must count.
_PHONE = re.compile(r"(?:rcs:)?(\+[1-9][0-9]{6,14})")


def phone_of(sender: str) -> str | None:
    """None for a short code, a name, or another channel such as WhatsApp."""
    match = _PHONE.fullmatch(sender)
    return match[1] if match else None
