"""One run: open every game, kill servers while they play, then let them finish."""

import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from threading import Timer

from bench.chaos.games import Game
from bench.chaos.network import Network
from bench.chaos.report import Report
from bench.servers import SERVE, Server
from smsgame.sandbox.carrier import SandboxCarrier
from smsgame.sandbox.carrier.faults import Faults

_SETTINGS = {
    "SMSGAME_QUIET_HOURS": "off",
    "SMSGAME_TEXTS_PER_MINUTE": "1000",
    "SMSGAME_DAILY_SEGMENTS": "1000000",
    "SMSGAME_SEGMENTS_PER_SECOND": "10000",
    "SMSGAME_DAY__BLOCK": "0.3",
    "SMSGAME_DAY__SOLVE": "0.3",
}


@dataclass(frozen=True)
class Plan:
    database_url: str
    servers: int = 1
    games: int = 200
    kills: int = 50
    outage_seconds: float = 15  # Twilio's, a third of the way through the kills
    think_seconds: float = 6  # on average, while the kills last; after them, none
    patience_seconds: float = 60  # with no text at all; longer than a lease and a backoff
    limit_seconds: float = 600
    seed: int = 1
    without: str | None = None  # a safeguard to remove


def run(plan: Plan) -> Report:
    started, chance = time.monotonic(), Random(plan.seed)
    with ExitStack() as stack:
        carrier = stack.enter_context(SandboxCarrier("https://game.example.com", seed=plan.seed))
        servers = [stack.enter_context(_server(plan, carrier)) for _ in range(plan.servers)]
        for server in servers:
            server.launch()  # together, so that their migrations meet
        for server in servers:
            server.wait_until_answering()
        carrier.webhooks.targets = [server.url for server in servers]
        _make_unreliable(carrier.faults)
        network = Network(carrier, chance)
        stack.callback(network.close)

        games = [Game(number, network, plan.seed) for number in range(plan.games)]
        game_of = {phone: game for game in games for phone in game.phones}
        carrier.phones.on_arrival = lambda text: game_of[text.phone].hear(text)
        report = Report(games, network)
        for game in games:
            game.think_seconds = plan.think_seconds
            game.start()

        def wait_until(done: Callable[[], bool]) -> None:
            texts, heard_at = 0, time.monotonic()
            while not (done() or report.cut_short):
                time.sleep(0.1)
                report.cut_short = bool(plan.without) and any(game.faults() for game in games)
                now = time.monotonic()
                if report.texts != texts:
                    texts, heard_at = report.texts, now
                if now > min(heard_at + plan.patience_seconds, started + plan.limit_seconds):
                    return

        wait_until(lambda: all(game.is_open or game.ended for game in games))
        report.open_at_once = sum(game.is_open for game in games)
        _kill(plan, servers, carrier.faults, chance, report)
        for game in games:
            game.think_seconds = 0
        wait_until(lambda: all(game.ended for game in games))
        report.seconds = time.monotonic() - started
        report.log = "".join(server.log for server in servers)
    return report


def _server(plan: Plan, carrier: SandboxCarrier) -> Server:
    sabotaged = (sys.executable, "-m", "bench.chaos.sabotage", str(plan.without))
    env = carrier.environment() | _SETTINGS | {"DATABASE_URL": plan.database_url}
    return Server(env, command=sabotaged if plan.without else SERVE)


def _make_unreliable(faults: Faults) -> None:
    faults.latency, faults.fail_one_in = 0.02, 10
    faults.stall_one_in, faults.stall_seconds = 200, 0.1
    faults.lose_callback_one_in, faults.repeat_callback_one_in = 2, 10
    faults.reorder_callbacks_one_in, faults.early_callbacks_one_in = 4, 20


def _kill(
    plan: Plan, servers: list[Server], faults: Faults, chance: Random, report: Report
) -> None:
    recovery = Timer(plan.outage_seconds, setattr, (faults, "down", False))
    recovery.daemon = True
    for kill in range(plan.kills):
        if kill == plan.kills // 3:
            faults.down = True
            recovery.start()
        time.sleep(chance.uniform(0.5, 2) / len(servers))
        victim = chance.choice(servers)
        victim.kill()
        report.kills += 1
        report.open_at_last_kill = sum(game.is_open for game in report.games)
        victim.start()
