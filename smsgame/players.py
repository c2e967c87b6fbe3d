"""A person, apart from any table: consent, settings, record, and the limits on their phone."""

import phonenumbers
from msgspec import Struct, field

from smsgame.table.briefing import Tip
from smsgame.table.clock import Hours, Quiet
from smsgame.table.options import Guard
from smsgame.table.pace import DAY, MINUTE
from smsgame.talk.intents import Question
from smsgame.talk.zones import guess_zone

AWAKE_SECONDS = 30 * MINUTE
DAILY_LIMIT_IN_MINUTES = 20  # a day's texts are this many times a minute's
WRONG_CODES_A_DAY = 10
REPEATS = 3  # of one answer, or of "I didn't follow", before we fall silent
IDLE_ANSWERS = 25  # of any sort, with nothing changed
SILENCE_SECONDS = 10 * MINUTE  # a robot only answers us, so whoever texts after this is a person


class Tally(Struct, array_like=True):
    """Counts events since the first of them, until `period` has passed."""

    since: float = 0
    count: int = 0

    def at(self, now: float, period: float) -> int:
        return self.count if now < self.since + period else 0

    def add(self, now: float, period: float) -> int:
        if not self.at(now, period):
            self.since, self.count = now, 0
        self.count += 1
        return self.count


class Echoes(Struct, array_like=True):
    """Notices a conversation that goes round in circles, so that no two robots talk all night."""

    situation: int = 0
    answer: int = 0
    repeats: int = 0
    idle: int = 0
    unreadable: int = 0
    silent_since: float | None = None

    def answers_left(self, situation: int, answer: int, now: float, *, understood: bool) -> int:
        """Counts one more answer. Zero marks the last that we give; below zero, we give none."""
        if self.silent_since is not None and now > self.silent_since + SILENCE_SECONDS:
            self.repeats = self.idle = self.unreadable = 0
        if situation != self.situation:
            self.repeats = self.idle = 0
        self.repeats = self.repeats + 1 if answer == self.answer else 1
        self.idle += 1
        self.unreadable = 0 if understood else self.unreadable + 1
        self.situation, self.answer = situation, answer
        left = min(REPEATS - max(self.repeats, self.unreadable), IDLE_ANSWERS - self.idle)
        self.silent_since = (self.silent_since or now) if left < 0 else None
        return left


class Limits(Struct, array_like=True):
    minute: Tally = field(default_factory=Tally)
    day: Tally = field(default_factory=Tally)
    wrong_codes: Tally = field(default_factory=Tally)
    turned_away: Tally = field(default_factory=Tally)  # while the day's budget is spent
    echoes: Echoes = field(default_factory=Echoes)

    def excess(self, now: float, per_minute: int) -> tuple[int, int]:
        """Counts a text. How far it is past the minute's limit, and past the day's."""
        per_day = per_minute * DAILY_LIMIT_IN_MINUTES
        return self.minute.add(now, MINUTE) - per_minute, self.day.add(now, DAY) - per_day


class Profile(Struct, omit_defaults=True):
    country: str = ""  # empty once erased
    name: str | None = None
    hours: Hours = Hours()
    guard: Guard | None = None
    tips_seen: list[Tip] = []
    games: int = 0
    wins: int = 0
    last_table: str | None = None
    disclosed: bool = False
    shown_local_time: bool = False
    opted_in_at: float = 0
    bounces: int = 0  # since we last heard from them
    question: Question | None = None
    limits: Limits = field(default_factory=Limits)


class Player(Struct):
    id: str
    phone: str | None
    profile: Profile
    heard_at: float
    table_id: str | None = None
    opted_out: bool = False
    unreachable: bool = False
    erased_at: float | None = None


def first_profile(phone: str, quiet: Quiet | None) -> Profile | None:
    """None for a number that we never text: not a subscriber's, or one that charges the sender."""
    try:
        number = phonenumbers.parse(phone)
    except phonenumbers.NumberParseException:
        return None
    premium = phonenumbers.number_type(number) == phonenumbers.PhoneNumberType.PREMIUM_RATE
    if premium or not phonenumbers.is_possible_number(number):
        return None
    return Profile(country=country_of(number), hours=Hours(guess_zone(number), quiet))


def country_of(number: phonenumbers.PhoneNumber) -> str:
    """By country, not by prefix: +1 covers some twenty of them, and some are costly to text."""
    main = phonenumbers.region_code_for_country_code(number.country_code or 0)
    return phonenumbers.region_code_for_number(number) or main
