"""Which senders are players' phones. The network gives a number in whatever form it likes."""

import re

import phonenumbers

_DIALLED = re.compile(r"\+?[0-9 ().-]{7,24}")  # or a name's letters would be read as digits


def phone_of(sender: str, region: str) -> str | None:
    """In E.164, or None for a short code or a name. `region` is that of the game's number."""
    if not _DIALLED.fullmatch(sender):
        return None
    # Some networks give a foreign number with no +.
    readings = [_parse(sender, region), _parse(f"+{sender}", region)]
    valid = (number for number in readings if number and phonenumbers.is_valid_number(number))
    number = next(valid, readings[0])
    whole = phonenumbers.ValidationResult.IS_POSSIBLE
    if number is None or phonenumbers.is_possible_number_with_reason(number) != whole:
        return None
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)


def _parse(text: str, region: str) -> phonenumbers.PhoneNumber | None:
    try:
        return phonenumbers.parse(text, region)
    except phonenumbers.NumberParseException:
        return None
