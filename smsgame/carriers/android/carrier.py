"""The phone as a `PolledCarrier`."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from smsgame.carriers import NEVER_TAKEN, PENDING, SENT, Fate, Handed, Incoming, Outcome, Outgoing
from smsgame.carriers.android.failures import GatewayError, Trouble, advice, fate_of
from smsgame.carriers.android.gateway import Gateway, Progress
from smsgame.carriers.android.inbox import Inbox
from smsgame.logs import log
from smsgame.phones import home_country
from smsgame.settings import AndroidSettings

STUCK_SECONDS = 30
DEAF_POLLS = 3  # that fail in a row, though all else may answer
SHORTEST_TTL, LONGEST_TTL = 10, 90  # a text that waits longer is better written afresh
GIVE_UP_SECONDS = 120  # past its ttl, so that the phone will not send it as well as its copy
# Every copy may yet go when a stuck phone is freed, so each waits this many times longer.
PATIENCE_GROWTH, MOST_PATIENCE_SECONDS = 8, 2 * 3600
_GONE = {"Sent", "Delivered"}
_ENDED = {"Failed", "Cancelled"}


class AndroidCarrier:
    def __init__(self, settings: AndroidSettings, clock: Callable[[], float]) -> None:
        self._gateway, self._clock = Gateway(settings), clock
        self._inbox = Inbox(self._gateway, home_country(settings.number), clock)
        self._trouble: Trouble | None = None
        self._failed_polls: deque[Trouble] = deque(maxlen=DEAF_POLLS)
        self._waiting: list[Handed] = []
        self._newest_gone = 0.0  # when the latest text that we know to have gone left us
        self._stuck_from = 0.0  # and the first since then that we gave up on

    def send(self, text: Outgoing) -> Fate:
        ttl = min(max(int(text.valid_seconds), SHORTEST_TTL), LONGEST_TTL)
        try:
            self._gateway.send(_id_of(text.key), text.phone, text.body, ttl)
        except GatewayError as error:
            if error.http_status == 400:
                return fate_of(Trouble.REJECTED, billed=False)
            if error.trouble is Trouble.APP_FAULT:  # before or after it stored the text?
                with suppress(GatewayError):
                    taken = self._gateway.progress(_id_of(text.key))
                    return PENDING if taken else fate_of(error.trouble, billed=False)
            in_doubt = error.trouble in (Trouble.NO_ANSWER, Trouble.APP_FAULT)
            return fate_of(error.trouble, billed=in_doubt)
        return PENDING

    def follow(self, texts: list[Handed]) -> dict[str, Fate]:
        found: dict[Handed, Progress | None] = {}
        for text in texts:
            try:
                found[text] = self._gateway.progress(_id_of(text.key))
            except GatewayError as error:
                if error.trouble is not Trouble.APP_FAULT:
                    break  # the rest would each wait as long
        gone = [text.left_at for text, it in found.items() if it and it.state in _GONE]
        self._newest_gone = min(max([self._newest_gone, *gone]), self._clock())
        fates = {text.key: self._fate(text, progress) for text, progress in found.items()}
        still = {text.key for text in self._waiting} - fates.keys()
        self._waiting = [t for t in texts if t.key in still or fates.get(t.key) == PENDING]
        return fates

    def is_up(self) -> bool:
        trouble = self._find_trouble()
        if trouble and trouble is not self._trouble:
            log.warning("event=phone_trouble code=%d advice=%r", trouble, advice(trouble))
        self._trouble = trouble
        return trouble is None

    def why_down(self) -> str:
        trouble = self._trouble
        return advice(trouble) if trouble else ""

    def missed(self, since: float) -> list[Incoming] | None:
        try:
            texts = self._inbox.since(since)
        except GatewayError as error:
            self._failed_polls.append(error.trouble)  # for `is_up`, which logs it once
            return None
        self._failed_polls.clear()
        return texts

    def seconds_behind(self) -> float:
        return self._inbox.seconds_behind

    def _fate(self, text: Handed, progress: Progress | None) -> Fate:
        if progress is None:
            return NEVER_TAKEN
        if progress.state in _GONE:
            return SENT
        if progress.state not in _ENDED:
            if self._clock() - text.left_at < self._patience(text):
                return PENDING
            if self._stuck_from <= self._newest_gone:
                self._stuck_from = text.left_at
        elif _GONE & set(progress.states or ()):
            return fate_of(Trouble.NOT_DELIVERED)
        elif not (text in self._waiting and self._holds_up_all(text)):  # else its ttl ran out
            return fate_of(Trouble.NOT_SENT)
        stuck = fate_of(Trouble.STUCK)
        return stuck if self._holds_up_all(text) else replace(stuck, outcome=Outcome.TRY_LATER)

    def _patience(self, text: Handed) -> float:
        stuck_for = text.left_at - self._stuck_from if self._stuck_from > self._newest_gone else 0
        return min(max(GIVE_UP_SECONDS, PATIENCE_GROWTH * stuck_for), MOST_PATIENCE_SECONDS)

    def _holds_up_all(self, text: Handed) -> bool:
        """One text can stick for good while later ones go, and that is no outage."""
        return self._newest_gone <= text.left_at < self._clock() - STUCK_SECONDS

    def _find_trouble(self) -> Trouble | None:
        try:
            health, now = self._gateway.health(), self._clock()
            if not health.is_recent:
                return Trouble.OLD_APP
            self._gateway.inbox(now, now + 1, 1)  # health asks for no password
        except GatewayError as error:
            return error.trouble
        if len(failed := list(self._failed_polls)) == DEAF_POLLS:
            return failed[-1]
        stuck = any(map(self._holds_up_all, self._waiting))
        return health.trouble or (Trouble.STUCK if stuck else None)


def _id_of(key: str) -> str:
    return f"gc-{key}"  # other programs may send through the same app
