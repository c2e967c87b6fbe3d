"""The wiring."""

import time

from smsgame.carriers.choice import kit_for
from smsgame.jobs import Jobs
from smsgame.sender import Sender
from smsgame.service import Coverage, Service
from smsgame.service.runtime import Clock
from smsgame.settings import Settings
from smsgame.store import Store
from smsgame.store.clock import DatabaseClock
from smsgame.web import create_app


class App:
    def __init__(
        self, settings: Settings, clock: Clock | None = None, *, migrate: bool = True
    ) -> None:
        self.store = Store(settings.database_url)
        if migrate:
            self.store.migrate()
        shared = DatabaseClock(self.store) if self.store.dialect == "postgresql" else None
        wall = shared or time.time
        contact = settings.smsgame_contact or settings.smsgame_public_url or settings.number
        kit, rate = kit_for(settings), settings.smsgame_segments_per_second
        site = settings.smsgame_public_url or ""
        coverage = Coverage(settings.number, settings.countries(), contact, kit.traits, rate, site)
        self.service = Service(settings, self.store, coverage, clock=clock or wall, wall=wall)
        carrier = kit.carrier(clock or wall)
        self.sender = Sender(self.service, carrier, rate)
        self.service.runtime.on_texts_queued = self.sender.wake
        self.jobs = Jobs(self.service, carrier)
        if shared:
            self.jobs.add("set_clock", shared.set, 5)
        self.wsgi = create_app(settings, self.service, carrier)
        self.webhook_paths = set(kit.routes(self.service))

    def start(self) -> None:
        self.jobs.start()
        self.sender.start()

    def stop(self) -> None:
        self.jobs.stop()
        self.sender.stop()
        self.store.close()
