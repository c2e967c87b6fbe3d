"""What a template can do with each type of field: put it into words, and choose a form by it."""

from collections.abc import Callable
from enum import StrEnum
from types import NoneType
from typing import Annotated, Any, Protocol, get_args, get_origin

from msgspec import Struct

from engine.cards import Back, Card, Kind
from engine.view import Mode
from smsgame.conversation.messages import Message, phrases
from smsgame.conversation.messages.base import As

NONE, OTHER = "none", "anything else"
COUNTDOWN_BELOW = 100  # seconds; a clock time says too little about a wait this short


class Reader(Protocol):
    """The person whom a text is for."""

    now: float
    seat: int | None
    mode: Mode
    culprit: str

    def render(self, message: Message) -> str: ...
    def phrase(self, message: Message) -> str: ...
    def player(self, seat: int) -> str: ...
    def card(self, card: Card) -> str: ...
    def fact(self, clue: Card) -> str: ...
    def time(self, moment: float) -> str: ...


class Value(Struct, frozen=True):
    words: Callable[[Reader, Any], str] | None = None  # None if it only chooses a form
    tag: Callable[[Reader, Any], str] = lambda _reader, _value: OTHER
    tags: tuple[str, ...] = (OTHER,)  # what a condition can say that it is
    counts: bool = False  # and a condition can give any number too
    is_list: bool = False  # then `words` is for one item


def value_of(hint: Any) -> Value:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _enum(args[0]) if args[1] is As.CHOICE else _VALUES[args[1]]
    if origin is tuple:
        return Value(value_of(args[0]).words, _length, counts=True, is_list=True)
    if NoneType in args:
        return _optional(value_of(args[0]))
    return _VALUES.get(hint) or _enum(hint)


def _optional(value: Value) -> Value:
    def tag(reader: Reader, given: Any) -> str:
        return NONE if given is None else value.tag(reader, given)

    return Value(value.words, tag, (NONE, *value.tags), value.counts)


def _enum(kind: type[StrEnum], words: Callable[[Reader, Any], str] | None = None) -> Value:
    return Value(words, _plain, tuple(map(str, kind)))


def _plain(_reader: Reader, value: object) -> str:
    return str(value)


def _length(_reader: Reader, items: tuple[object, ...]) -> str:
    return str(len(items))


def _is_soon(reader: Reader, deadline: float) -> bool:
    return deadline - reader.now < COUNTDOWN_BELOW


def _deadline(reader: Reader, deadline: float) -> str:
    if _is_soon(reader, deadline):
        return reader.render(phrases.Seconds(max(round(deadline - reader.now), 1)))
    return reader.time(deadline)


_VALUES: dict[object, Value] = {
    str: Value(_plain),
    int: Value(_plain, _plain, counts=True),
    bool: Value(None, lambda _, value: "true" if value else "false", ("true", "false")),
    Message: Value(lambda reader, message: reader.phrase(message)),
    Card: Value(lambda reader, card: reader.card(card)),
    Back: _enum(Back, lambda reader, back: reader.render(phrases.Colour(back))),
    Kind: _enum(Kind, lambda reader, kind: reader.render(phrases.CardKind(kind))),
    As.FACT: Value(lambda reader, clue: reader.fact(clue)),
    As.TIME: Value(lambda reader, moment: reader.time(moment)),
    As.SEAT: Value(
        lambda reader, seat: reader.player(seat),
        lambda reader, seat: "you" if seat == reader.seat else OTHER,
        ("you", OTHER),
    ),
    As.DEADLINE: Value(
        _deadline,
        lambda reader, deadline: "soon" if _is_soon(reader, deadline) else OTHER,
        ("soon", OTHER),
    ),
}

# Every template may use these, which come from the reader's game and not from the message.
AMBIENT = {
    "culprit": _VALUES[str],
    "mode": _enum(Mode),
    "sleuth": _VALUES[bool],
    "may_host": _VALUES[bool],
    "has_board": _VALUES[bool],
}
