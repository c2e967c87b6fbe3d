"""The wiring."""

import time

from smsgame import jobs
from smsgame.carrier.messages import Carrier
from smsgame.sender import Sender
from smsgame.service import Service
from smsgame.service.house import Clock
from smsgame.settings import Settings
from smsgame.store import Store
from smsgame.web import create_app


class App:
    def __init__(
        self, settings: Settings, clock: Clock = time.time, *, migrate: bool = True
    ) -> None:
        self.store = Store(settings.database_url)
        if migrate:
            self.store.migrate()
        self.service = Service(settings, self.store, clock=clock)
        carrier = Carrier(settings)
        self.sender = Sender(self.service, carrier, settings.smsgame_segments_per_second)
        self.service.house.on_texts_queued = self.sender.wake
        self.scheduler = jobs.schedule(self.service, carrier)
        self.wsgi = create_app(settings, self.service)

    def start(self) -> None:
        """Start the threads. Call it after any fork."""
        self.sender.start()
        self.scheduler.start()

    def stop(self) -> None:
        self.scheduler.shutdown()
        self.sender.stop()
        self.store.close()
