"""Phone numbers: their stored form, and what one says about its owner."""

import phonenumbers
from phonenumbers import timezone

# Where a number could be in several zones, the one where most people live.
_POPULOUS = ("America/New_York", "Australia/Sydney", "Europe/London", "America/Sao_Paulo")


def e164(text: str) -> str:
    """A number as a person types it, in the form in which we store it."""
    try:
        number = phonenumbers.parse(text)
    except phonenumbers.NumberParseException:
        number = None
    if number is None or not phonenumbers.is_possible_number(number):
        raise ValueError("give the whole number with + and its country code, like +12025550100")
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)


def subscriber_number(phone: str) -> phonenumbers.PhoneNumber | None:
    """None for a number that we never text: not a subscriber's, or one that charges the sender."""
    try:
        number = phonenumbers.parse(phone)
    except phonenumbers.NumberParseException:
        return None
    premium = phonenumbers.number_type(number) == phonenumbers.PhoneNumberType.PREMIUM_RATE
    return None if premium or not phonenumbers.is_possible_number(number) else number


def country_of(number: phonenumbers.PhoneNumber) -> str:
    """By country, not by prefix: +1 covers some twenty of them, and some are costly to text."""
    main = phonenumbers.region_code_for_country_code(number.country_code or 0)
    return phonenumbers.region_code_for_number(number) or main


def home_country(phone: str) -> str:
    return country_of(phonenumbers.parse(phone))


def guess_zone(number: phonenumbers.PhoneNumber) -> str:
    zones = [zone for zone in timezone.time_zones_for_number(number) if "Unknown" not in zone]
    if not zones:
        region = phonenumbers.region_code_for_country_code(number.country_code or 0)
        example = phonenumbers.example_number(region)
        zones = list(timezone.time_zones_for_number(example)) if example else ["UTC"]
    return next((zone for zone in _POPULOUS if zone in zones), zones[0])
