"""All that comes with a carrier: what the server, `connect` and `doctor` each need of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from werkzeug import Request, Response

from smsgame.carriers import Carrier, Listener, Traits
from smsgame.findings import Finding

Act = Callable[[], None]


@dataclass(frozen=True)
class Heard:
    """A webhook that has been checked and read, which touches no database."""

    response: Response  # to be given only once `act` has returned
    act: Act | None = None


Route = Callable[[Request], Heard]


@dataclass(frozen=True)
class Change:
    description: str
    make: Callable[[], None] | None = None  # None if all is as it should be


class Kit(Protocol):
    traits: Traits
    last_check: str  # the one that only a person can make

    def carrier(self, clock: Callable[[], float]) -> Carrier: ...

    def routes(self, listener: Listener) -> dict[str, Route]:
        """What the carrier posts to, by path."""
        ...

    def connection(self) -> Change:
        """What `connect` has to change. Both this and the change may raise OperatorError."""
        ...

    def examine(self, instance: str | None) -> Iterator[Finding]:
        """`instance` names our database, if it could be read."""
        ...

    def advice(self, code: int) -> str: ...

    def needs_operator(self, code: int) -> bool: ...
