"""Getting to a table, names and settings, and leaving."""

from enum import StrEnum, auto

from smsgame.conversation.messages.base import Message, Seat, Time, Words
from smsgame.table.options import Guard
from smsgame.table.pace import Pace
from smsgame.table.waits import Closure


class NameFault(StrEnum):
    UNREADABLE = auto()
    DIGITS = auto()
    TOO_LONG = auto()
    RESERVED = auto()
    TAKEN = auto()


class Disclosure(Message): ...


class Welcome(Message): ...


class WelcomeBack(Message): ...


class NoGame(Message):
    following: bool = False


class BadCopOption(Message): ...


class PaceOption(Message):
    pace: Pace


class QuickOption(Message): ...


class CaseOption(Message):
    title: str


class Opened(Message):
    name: str
    code: str
    number: str
    options: Words


class YouJoined(Message):
    name: str
    options: Words


class CheckLocalTime(Message):
    time: Time


class WhoIsHere(Message):
    code: str
    names: Words


class HostWillDeal(Message):
    host: Seat
    seats: int
    code: str


class LobbyClosed(Message):
    closure: Closure | None


class Kicked(Message):
    dealt: bool


class KickWhom(Message): ...


class AskCode(Message): ...


class UnknownCode(Message):
    code: str


class TooManyCodes(Message):
    until: Time


class AlreadySeated(Message): ...


class AlreadyHere(Message): ...


class NoLastGame(Message): ...


class LastGameRunning(Message): ...


class AskName(Message): ...


class NameRefused(Message):
    fault: NameFault
    name: str


class AskAnotherName(Message): ...


class NameSet(Message):
    name: str


class GuardSet(Message):
    guard: Guard


class QuietSet(Message):
    start: int
    end: int


class QuietOff(Message): ...


class ZoneSet(Message):
    zone: str
    time: Time


class HowToName(Message):
    name: str | None


class HowToGuard(Message):
    guard: Guard


class QuietHours(Message):
    start: int
    end: int


class HowToQuiet(Message):
    hours: Message | None


class HowToZone(Message):
    zone: str


class YouLeft(Message): ...


class Forgotten(Message): ...


class SetAside(Message): ...


class WentWrong(Message): ...


class SleuthOption(Message): ...


class RematchOpened(Message):
    code: str


class NoSeatYet(Message):
    host_asked: bool
    dealt: bool


class GuestRefused(Message):
    name: str


class GuestGone(Message):
    name: str


class Replaced(Message):
    name: str


class OptedOut(Message): ...


class WayBack(Message): ...
