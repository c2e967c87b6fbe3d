"""The demo: the real server and the sandbox carrier in one process, on a clock that can skip."""

import time
from pathlib import Path

from smsgame.app import App
from smsgame.sandbox.carrier.twilio import SandboxCarrier
from smsgame.sandbox.offline import UNLIMITED


class Demo:
    def __init__(self, url: str, folder: Path) -> None:
        self._skipped = 0.0
        self.carrier = SandboxCarrier(url, clock=self.now)
        self.settings = self.carrier.settings(
            database_url=f"sqlite:///{folder / 'demo.db'}",
            smsgame_quiet_hours="off",
            smsgame_texts_per_minute=UNLIMITED,
            smsgame_daily_segments=UNLIMITED,
            smsgame_segments_per_second=UNLIMITED,
        )
        self.app = App(self.settings, clock=self.now)

    def now(self) -> float:
        return time.time() + self._skipped

    def name_of(self, phone: str) -> str | None:
        player_id = self.app.store.player_id(phone)
        with self.app.store.read() as transaction:
            player = transaction.players.get(player_id)
        return player.profile.name if player else None

    def skip_to_next_deadline(self) -> None:
        if deadline := self.app.service.next_deadline():
            self._skipped = max(self._skipped, deadline - time.time())
