"""What a table will not do, and the limits on one phone."""

from smsgame.conversation.messages.base import Deadline, Message, Time
from smsgame.table.commands import Refusal


class Refused(Message):
    refusal: Refusal


class FallingSilent(Message): ...


class SlowDown(Message):
    until: Deadline


class ShareUsed(Message):
    until: Time
    can_play_on: bool


class LowOnTexts(Message):
    until: Time
    can_play_on: bool


class OutOfTexts(Message):
    until: Time
    in_a_game: bool


class NoRoomForGame(Message):
    until: Time
    live: bool


class NoShareForGame(Message):
    until: Time


class HostsOnly(Message): ...


class ArrivedLate(Message): ...


class Crossed(Message): ...


class Contact(Message):
    contact: str
