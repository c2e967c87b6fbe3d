"""The phone as a `Kit`."""

from collections.abc import Callable, Iterator
from functools import partial

from smsgame.carriers import Listener, PolledCarrier, Traits
from smsgame.carriers.android import failures
from smsgame.carriers.android.carrier import AndroidCarrier
from smsgame.carriers.android.checks import check_phone, check_server
from smsgame.carriers.android.gateway import FIFO, Gateway
from smsgame.carriers.kit import Change, Route
from smsgame.errors import OperatorError
from smsgame.findings import Finding
from smsgame.settings import AndroidSettings


class AndroidKit:
    traits = Traits(
        "The phone",
        answers_keywords=False,
        shared_number=True,
        poll_seconds=2,
        burst_segments=10,  # seven of our longest texts in a minute: 28 segments, of Android's 30
    )
    last_check = (
        "Only a text proves that texts arrive: from another phone, text SOLO and your name. "
        "If no answer comes, check that RCS is off on the game's phone."
    )
    advice = staticmethod(failures.advice)
    needs_operator = staticmethod(failures.needs_operator)

    def __init__(self, settings: AndroidSettings) -> None:
        self._settings = settings

    def carrier(self, clock: Callable[[], float]) -> PolledCarrier:
        return AndroidCarrier(self._settings, clock)

    def routes(self, listener: Listener) -> dict[str, Route]:
        return {}  # the app's webhooks need TLS, which a laptop at home has not got

    def connection(self) -> Change:
        gateway = Gateway(self._settings)
        if (order := gateway.order()) == FIFO:
            return Change("The phone already sends texts first in, first out.")
        words = f"Order in which the phone sends texts\n  old: {order}\n  new: {FIFO}"
        return Change(words, partial(_put_in_order, gateway))

    def examine(self, instance: str | None) -> Iterator[Finding]:
        yield from check_phone(self._settings)
        yield check_server(self._settings, instance)


def _put_in_order(gateway: Gateway) -> None:
    gateway.set_order(FIFO)
    if gateway.order() != FIFO:
        raise OperatorError("The app kept its old order. Install its latest release.")
