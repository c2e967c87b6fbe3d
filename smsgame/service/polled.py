"""The jobs that stand in for webhooks, with a carrier that never calls us."""

from smsgame.carriers import PolledCarrier
from smsgame.service.inbound.polling import Poller
from smsgame.service.outbound.following import Follower
from smsgame.service.service import Service

_ABOUT_DUE_SECONDS = 0.5


class Polled:
    def __init__(self, service: Service, carrier: PolledCarrier) -> None:
        self._service, self._carrier = service, carrier
        self.poll = Poller(service.runtime, carrier).poll
        self.follow = Follower(service.runtime, carrier).follow

    def watch(self) -> None:
        """An opt-out that came during an outage is read before sending starts again."""
        if self._service.runtime.conditions.carrier_down:
            self.poll()
        self._service.watch_carrier(self._carrier)

    def sweep(self) -> None:
        """A move that is waiting at the carrier was made in time, so it beats its deadline."""
        runtime, due_at = self._service.runtime, self._service.next_deadline()
        is_due = due_at is not None and due_at <= runtime.clock() + _ABOUT_DUE_SECONDS
        if is_due and not runtime.conditions.carrier_down:
            self.poll()
        self._service.sweep(self._carrier)
