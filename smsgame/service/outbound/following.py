"""Asking a polled carrier what became of each text.

A text stays in the outbox, and is not claimed again, from the moment it may have reached the
carrier until the carrier says that it went, failed or never came. So after a crash or a lost
answer, nothing is sent twice, and nothing is rewritten that has already gone in its old words.
"""

from smsgame.carriers import Handed, Outcome, PolledCarrier
from smsgame.service.outbound.bounces import Bounce, bounce
from smsgame.service.outbound.dispatch import LEASE_SECONDS
from smsgame.service.runtime import Runtime
from smsgame.store import Transaction, following
from smsgame.store.following import Left

FOLLOW_SECONDS = 0.5
# A sent text can still fail, so it is asked about again each time that its age has doubled.
RECHECK_SECONDS = 5
_MOST_WATCHED, _MOST_RECHECKED = 500, 20
_NO_NEWS = (Outcome.SENT, Outcome.PENDING, Outcome.NEVER_TAKEN)


def key_of(text_id: int, created_at: float) -> str:
    """A restored or a new database uses the same ids again, but not at the same moments."""
    return f"{text_id}-{int(created_at * 1e6):x}"


class Follower:
    def __init__(self, runtime: Runtime, carrier: PolledCarrier) -> None:
        self._runtime, self._carrier = runtime, carrier
        self._checked_at: dict[Left, float] = {}
        self._rechecked_at = 0.0

    def follow(self) -> None:
        runtime, now = self._runtime, self._runtime.clock()
        with runtime.store.session() as session:
            in_doubt = following.in_doubt(session)
        texts = {key_of(text.id, text.created_at): text for text in in_doubt + self._due(now)}
        fates = self._carrier.follow([Handed(key, text.left_at) for key, text in texts.items()])
        outcomes = {texts[key]: fate.outcome for key, fate in fates.items()}
        sent = [text for text in in_doubt if outcomes.get(text) is Outcome.SENT]
        lost = [
            text
            for text in in_doubt
            # Within its lease, the call that hands it over may still be on its way.
            if outcomes.get(text) is Outcome.NEVER_TAKEN
            and not 0 <= now - text.left_at < LEASE_SECONDS
        ]

        def note_sent(transaction: Transaction) -> None:
            for text in sent:
                transaction.outbox.done(text.id, runtime.clock())

        if sent:
            runtime.store.transact(note_sent)
        for text in lost:
            with runtime.store.session(writes=True) as session:
                following.take_back(session, text, now)
        for key, fate in fates.items():
            if fate.outcome not in _NO_NEWS:
                bounce(runtime, Bounce(texts[key].id, fate))
        self._checked_at |= dict.fromkeys(outcomes, now)
        if sent or lost:
            runtime.on_texts_queued()

    def _due(self, now: float) -> list[Left]:
        if 0 <= now - self._rechecked_at < RECHECK_SECONDS:
            return []
        with self._runtime.store.session() as session:
            sent = following.lately_sent(session, _MOST_WATCHED)
        self._rechecked_at = now
        self._checked_at = {text: self._checked_at.get(text, text.left_at) for text in sent}
        due = [text for text, at in self._checked_at.items() if now - at >= at - text.left_at]
        return due[:_MOST_RECHECKED]
