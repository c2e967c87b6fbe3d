"""All that the game knows of whoever carries its texts. Each carrier is a package beside this."""

from enum import StrEnum, auto
from typing import Protocol, runtime_checkable

from msgspec import Struct

from smsgame.keywords import Keyword


class Traits(Struct, frozen=True):
    """The ways in which carriers differ, as far as the game must care."""

    name: str = "The carrier"  # to begin a sentence
    answers_keywords: bool = True  # STOP, START and HELP
    shared_number: bool = False  # it gets ordinary texts too, and its holder can read ours
    poll_seconds: float = 0  # how often a `PolledCarrier` is asked; 0 for one that calls us
    burst_segments: int = 0  # how many may go at once after a lull, whatever the rate


class Incoming(Struct, frozen=True):
    id: str  # the same however often the carrier hands it to us
    phone: str
    body: str
    keyword: Keyword | None = None  # what the carrier took it for, and has already answered
    sent_at: float | None = None  # unless it came by webhook; whole seconds, by the carrier's clock
    on_time: bool = False  # it has a `sent_at` only because it was polled for


class Outgoing(Struct, frozen=True):
    id: int  # ours, by which the carrier reports a later fate
    phone: str
    body: str
    valid_seconds: float
    key: str = ""  # like `id`, but never shared with another database's text, or a restored one's


class Handed(Struct, frozen=True):
    """A text that a `PolledCarrier` was given, or may have been."""

    key: str
    left_at: float


class Outcome(StrEnum):
    SENT = auto()
    PENDING = auto()  # a `PolledCarrier` has it, and `follow` will say more
    NEVER_TAKEN = auto()  # only from `follow`
    TRY_LATER = auto()
    PHONE_OFF = auto()  # worth one more try, after a while
    UNREACHABLE = auto()
    OPTED_OUT = auto()
    REFUSED = auto()  # the same words would fail again
    NOTHING_GETS_THROUGH = auto()  # until the operator mends something


class Fate(Struct, frozen=True):
    """What became of a text. Only `outcome` and `billed` decide anything."""

    outcome: Outcome
    billed: bool = True  # or may have been
    code: int = 0  # the carrier's own, for logs and metrics
    advice: str = ""  # for the operator


SENT = Fate(Outcome.SENT)
PENDING = Fate(Outcome.PENDING)
NEVER_TAKEN = Fate(Outcome.NEVER_TAKEN, billed=False)


class Carrier(Protocol):
    """Safe to share between threads."""

    def send(self, text: Outgoing) -> Fate: ...

    def is_up(self) -> bool:
        """Whether it would take a text now, found out without sending one."""
        ...

    def why_down(self) -> str:
        """For the operator: the cause and its fix, if the last `is_up` said no."""
        ...

    def missed(self, since: float) -> list[Incoming] | None:
        """What phones have sent us since then, oldest first, or None if it could not be asked.

        Includes texts that did reach us, and may start a little early. None has a `keyword`.
        """
        ...


@runtime_checkable
class PolledCarrier(Carrier, Protocol):
    """One that never calls us. Every text comes by `missed`, and every fate by `follow`."""

    def follow(self, texts: list[Handed]) -> dict[str, Fate]:
        """By key, leaving out any that it could not ask about. Give it all that are pending."""
        ...

    def seconds_behind(self) -> float:
        """How far its clock was behind ours at the last `missed`, and never less than 0."""
        ...


class Listener(Protocol):
    """What a carrier calls. If either raises, nothing was done, and it should call again."""

    def receive(self, text: Incoming) -> None: ...

    def learn_fate(self, text_id: int, fate: Fate) -> None:
        """For a text that `send` has already called sent."""
        ...
