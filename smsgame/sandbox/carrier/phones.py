"""The players' phones: each one's thread, and the keywords that Twilio answers itself."""

import secrets
import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from smsgame.gsm import segments

PHONE_NUMBER = "+12025550100"  # the game's
_ANSWERS = {
    "STOP": "You are unsubscribed and will get no more messages. Reply START to resubscribe.",
    "START": "You are subscribed again. Reply HELP for help, STOP to unsubscribe.",
    "HELP": "Reply STOP to unsubscribe. Msg & data rates may apply.",
}

Author = Literal["player", "game", "carrier"]


def new_sid(prefix: str) -> str:
    return prefix + secrets.token_hex(16)


@dataclass(frozen=True)
class Delivery:
    """How the webhook for a player's text ended."""

    sid: str
    status: int  # of the last attempt; 0 if nothing answered

    @property
    def acknowledged(self) -> bool:
        return 200 <= self.status < 300


@dataclass(frozen=True, slots=True)
class Text:
    phone: str
    author: Author
    body: str
    at: float
    sid: str = ""
    reference: str = ""  # the server's own name for it, which a duplicate shares
    valid_seconds: int = 0

    @property
    def segments(self) -> int:
        return segments(self.body)


class Phones:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.opted_out: set[str] = set()
        # Called with each text from the game, before the sender gets its answer: be quick.
        self.on_arrival: Callable[[Text], object] | None = None
        self._clock = clock
        self._threads: defaultdict[str, list[Text]] = defaultdict(list)
        self._sent: dict[str, Text] = {}  # by sid
        self._read: Counter[str] = Counter()
        self._changed = threading.Condition()

    def send(self, phone: str, body: str, sid: str, kind: str | None) -> None:
        """Note a player's text and its keyword, once however often its webhook is repeated."""
        with self._changed:
            if sid in self._sent:
                return
            self._sent[sid] = Text(phone, "player", body, self._clock(), sid)
            self._threads[phone].append(self._sent[sid])
            if kind is None or (kind == "START" and phone not in self.opted_out):
                return
            if kind == "STOP":
                self.opted_out.add(phone)
            elif kind == "START":
                self.opted_out.remove(phone)
            self._threads[phone].append(Text(phone, "carrier", _ANSWERS[kind], self._clock()))

    def receive(self, phone: str, body: str, sid: str, reference: str, valid_seconds: int) -> None:
        text = Text(phone, "game", body, self._clock(), sid, reference, valid_seconds)
        with self._changed:
            self._threads[phone].append(text)
            self._changed.notify_all()
        if self.on_arrival:
            self.on_arrival(text)

    def thread(self, phone: str) -> list[Text]:
        """All that the phone shows, oldest first."""
        with self._changed:
            return list(self._threads.get(phone, ()))

    def threads(self) -> dict[str, list[Text]]:
        with self._changed:
            return {phone: list(thread) for phone, thread in self._threads.items()}

    def sent(self) -> list[Text]:
        """What all the players have sent, oldest first."""
        with self._changed:
            return list(self._sent.values())

    def inbox(self, phone: str) -> list[Text]:
        """Only what the game sent."""
        return [text for text in self.thread(phone) if text.author == "game"]

    def wait_for(self, phone: str, containing: str = "", timeout: float = 30) -> Text:
        """Read on through the inbox, from where the last wait ended, to a text that matches."""

        def read_on() -> Text | None:
            for text in self.inbox(phone)[self._read[phone] :]:
                self._read[phone] += 1
                if containing in text.body:
                    return text
            return None

        with self._changed:
            if text := self._changed.wait_for(read_on, timeout):
                return text
        latest = [text.body for text in self.thread(phone)[-3:]]
        raise TimeoutError(f"{phone} got no text containing {containing!r}. It shows: {latest}")
