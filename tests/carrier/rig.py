"""The real service and a real carrier, against its stand-in, on a virtual clock with no threads."""

import re
import threading
from random import Random

from werkzeug.serving import make_server
from werkzeug.wrappers import Response

from smsgame.app import App
from smsgame.carriers import Outgoing, PolledCarrier
from smsgame.carriers.choice import kit_for
from smsgame.sandbox.carrier.android import SandboxPhone
from smsgame.sandbox.carrier.twilio import SandboxCarrier
from smsgame.sandbox.offline import MONDAY_9AM
from smsgame.service.outbound.following import key_of
from smsgame.service.polled import Polled
from smsgame.web import create_app

ANN, BOB, CY = "+12025550101", "+12025550102", "+12025550103"
FAST = {"smsgame_segments_per_second": 100, "smsgame_daily_segments": 10_000}


class Rig:
    def __init__(self, kind, database_url):
        self.now, self.app, self._database_url = MONDAY_9AM + 0.5, None, database_url
        self._http = make_server("127.0.0.1", 0, None, threaded=True)
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        if kind == "android":
            self.sandbox = SandboxPhone(clock=self.clock)
        else:
            self.sandbox = SandboxCarrier(f"http://127.0.0.1:{self._http.port}", clock=self.clock)
            self.sandbox.faults.early_callbacks_one_in = 1  # so they are in when `send` returns
        self.faults = self.sandbox.faults
        self.stop()

    def clock(self):
        return self.now

    def start(self, **settings):
        """A new server, with no memory of the last but its database."""
        self.stop()
        self.settings = self.sandbox.settings(database_url=self._database_url, **settings)
        self.app = App(self.settings, self.clock)
        self.service = self.app.service
        self.service.runtime.wall, self.service.runtime.chance = self.clock, Random(self.now)
        self.carrier = kit_for(self.settings).carrier(self.clock)
        polled = isinstance(self.carrier, PolledCarrier)
        self.polled = Polled(self.service, self.carrier) if polled else None
        self._http.app = create_app(self.settings, self.service, self.carrier)
        self.jobs()
        return self

    def stop(self):
        if self.app:
            self.app.store.close()
        self.app, self._http.app = None, Response(status=503)

    def close(self):
        self.sandbox.close()
        self.stop()
        self._http.shutdown()
        self._http.server_close()

    def jobs(self):
        if self.polled:
            self.polled.watch()
            self.polled.sweep()
            self.polled.poll()
            self.polled.follow()
        else:
            self.service.watch_carrier(self.carrier)
            self.service.sweep(self.carrier)
            self.service.read_back(self.carrier)

    def claim(self):
        return self.service.exchange([], 64, self.settings.smsgame_segments_per_second).texts

    def hand_over(self, text):
        key = key_of(text.id, text.created_at)
        valid = text.expires_at - self.now
        return self.carrier.send(Outgoing(text.id, text.phone, text.body, valid, key))

    def run(self, seconds=3, every=3):
        for _ in range(int(seconds / every)):
            self.now += every
            self.jobs()
            while texts := self.claim():
                self.service.exchange([(text, self.hand_over(text)) for text in texts], 0, 1)
                if self.polled:
                    self.polled.follow()

    def text(self, phone, body, **how):
        """What that phone is sent in the next few seconds."""
        before = len(self.inbox(phone))
        self.sandbox.text(phone, body, **how)
        self.run()
        return " ".join(self.inbox(phone)[before:])

    def inbox(self, phone):
        return [text.body for text in self.sandbox.phones.inbox(phone)]

    def game(self, options=""):
        """A dealt game of two. Returns the phone to move, and the other."""
        code = re.search(r"JOIN (\w+)", self.text(ANN, f"NEW Ann {options}"))[1]
        self.text(BOB, f"JOIN {code} Bob")
        self.text(ANN, "DEAL")
        self.run(6)
        return (ANN, BOB) if self.table().game.mover == 0 else (BOB, ANN)

    def player(self, phone):
        player_id = self.app.store.player_id(phone)
        with self.app.store.read() as transaction:
            return transaction.players.get(player_id)

    def table(self, phone=ANN):
        table_id = self.player(phone).table_id
        with self.app.store.read() as transaction:
            return transaction.tables.lock(table_id)

    def count(self, table):
        with self.app.store.engine.begin() as connection:
            return connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar()

    def get(self, path):
        return self._http.app.test_client().get(path)

    def problems(self):
        return " ".join(self.get("/healthz").json["problems"])
