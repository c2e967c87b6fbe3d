"""The way out: through the outbox and the real SDK to the stand-in for Twilio."""

import time
from collections.abc import Iterator

from bench.speed.data import Data
from bench.speed.figures import Figure
from bench.speed.load import p99
from bench.speed.rig import UNPACED, Rig, serving, wait_until
from bench.speed.usage import cpu_seconds
from smsgame.sandbox.carrier.phones import Text
from smsgame.store.outbox import NewText, Priority
from smsgame.table.pace import HOUR

_REPLIES = 200
_BACKLOG = 2000
_TWILIO_SECONDS = 0.15


def reply_time(data: Data) -> Iterator[Figure]:
    games, waits = data.large.live[:_REPLIES], []
    arrivals: list[Text] = []
    with serving(data.large.path, UNPACED) as rig:
        rig.replay(data.warm_up[:1])
        wait_until(lambda: not rig.texts_waiting())
        rig.carrier.phones.on_arrival = arrivals.append
        for move in (game.texts[0] for game in games):
            time.sleep(0.05)  # for the last move's callbacks to finish
            sent_at = time.time()
            rig.carrier.text(move.phone, move.body)
            time.sleep(0.02)  # so that looking at the outbox does not slow what is being timed
            wait_until(lambda: not rig.texts_waiting())
            # A move whose result is still to come may get no text of its own.
            waits += [text.at - sent_at for text in arrivals if text.phone == move.phone][:1]
            arrivals.clear()
    if len(waits) < _REPLIES / 2:
        raise RuntimeError(f"Only {len(waits)} of {_REPLIES} moves were answered")
    measure = "text received to reply handed to Twilio, p99"
    yield Figure("reply_p99_ms", measure, p99(waits) * 1000, "ms", 100, 25)


def send_rate(data: Data) -> Iterator[Figure]:
    phones = [game.texts[0].phone for game in data.large.live[:_BACKLOG]]
    with serving(data.large.path, UNPACED) as rig:
        rig.carrier.faults.latency = _TWILIO_SECONDS
        rig.carrier.faults.callbacks = False
        alone = _sends_a_second(rig, phones)
        rig.carrier.faults.callbacks = True
        rate = _sends_a_second(rig, phones)
    measure = "sends, with Twilio taking 150 ms"
    yield Figure("sends_per_second", measure, rate, "/s", 100, 300, more_is_better=True)
    yield Figure("sends_without_callbacks_per_second", "  with no status callbacks", alone, "/s")


def move_with_sending(data: Data) -> Iterator[Figure]:
    with serving(data.small.path, UNPACED) as rig:
        rig.carrier.faults.callbacks = False
        rig.replay(data.warm_up)
        wait_until(lambda: not rig.texts_waiting())
        arrivals: list[Text] = []
        rig.carrier.phones.on_arrival = arrivals.append
        before = cpu_seconds(pids := rig.servers[0].pids)
        moves = len(rig.replay(data.games).waits)
        wait_until(lambda: not rig.texts_waiting())
        cost = (cpu_seconds(pids) - before) * 1000 / moves
    yield Figure("move_and_send_cpu_ms", "server CPU a move, its texts sent too", cost, "ms")
    yield Figure("texts_per_move", "  sent for each move", len(arrivals) / moves, "texts")


def _sends_a_second(rig: Rig, phones: list[str]) -> float:
    arrivals: list[Text] = []
    rig.carrier.phones.on_arrival = arrivals.append
    player_ids, now = list(map(rig.store.player_id, phones)), time.time()
    with rig.store.write() as transaction:
        for player_id in player_ids:
            text = NewText(
                player_id=player_id,
                body="Your turn.",
                purpose="prompt",
                segments=1,
                rate_cost=1,
                priority=Priority.GAME,
                stale_at=now + HOUR,
                created_at=now,
                expires_at=now + HOUR,
            )
            transaction.outbox.add(text, now)
    wait_until(lambda: len(arrivals) >= len(phones))
    return len(arrivals) / (arrivals[-1].at - arrivals[0].at + _TWILIO_SECONDS)
