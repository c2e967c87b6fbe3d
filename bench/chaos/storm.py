"""One run: open every game, kill servers and fail the carrier under them, then let them end."""

import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from random import Random
from threading import Timer

from bench.chaos.carrier import Blackout, StandIn, Twilio
from bench.chaos.floods import Stranger
from bench.chaos.games import Game
from bench.chaos.network import Network
from bench.chaos.report import Report
from bench.servers import SERVE, Server

_STRANGERS = [f"+122555501{line:02}" for line in range(3)]
_DISORDER_SECONDS = 60  # after the last bounce, by when its text has been sent again


@dataclass(frozen=True)
class Plan:
    database_url: str
    servers: int = 1
    games: int = 200
    kills: int = 50
    outage_seconds: float = 15  # the carrier's: once among the kills, then for each blackout
    blackouts: tuple[Blackout, ...] = (Blackout.HANGS, Blackout.REFUSES, Blackout.BOUNCES)
    turn_seconds: float = 12  # at the tables whose turns run out
    think_seconds: float = 6  # on average, while the storm lasts; after it, none
    patience_seconds: float = 90  # with no text at all; longer than a wait to be read back
    limit_seconds: float = 900
    seed: int = 1
    without: str | None = None  # a safeguard to remove
    carrier: Callable[[int], StandIn] = Twilio  # from the seed


def run(plan: Plan) -> Report:
    started, chance = time.monotonic(), Random(plan.seed)
    with ExitStack() as stack:
        carrier = stack.enter_context(closing(plan.carrier(plan.seed)))
        servers = [stack.enter_context(_server(plan, carrier)) for _ in range(plan.servers)]
        for server in servers:
            server.launch()  # together, so that their migrations meet
        for server in servers:
            server.wait_until_answering()
        network = stack.enter_context(closing(Network(carrier, chance)))

        games = [Game(n, network, plan.seed, plan.turn_seconds / 3) for n in range(plan.games)]
        strangers = [Stranger(phone, network) for phone in _STRANGERS]
        hear = {phone: game.hear for game in games for phone in game.phones}
        hear |= {stranger.phone: stranger.hear for stranger in strangers}
        carrier.connect([server.url for server in servers], lambda text: hear[text.phone](text))
        report = Report(games, strangers, network)

        def wait_until(done: Callable[[], bool]) -> None:
            texts, heard_at = 0, time.monotonic()
            while not (done() or report.cut_short):
                time.sleep(0.1)
                report.cut_short = bool(plan.without) and any(game.faults() for game in games)
                now = time.monotonic()
                # A flood's answers count, as a carrier may take one phone's texts slowly.
                so_far = report.texts + sum(len(stranger.answers) for stranger in strangers)
                if so_far != texts:
                    texts, heard_at = so_far, now
                if now > min(heard_at + plan.patience_seconds, started + plan.limit_seconds):
                    return

        for game in games:
            game.think_seconds = plan.think_seconds
            game.start()
        for stranger in strangers:
            stranger.start()
        wait_until(lambda: all(game.is_open or game.ended for game in games))
        report.open_at_once = sum(game.is_open for game in games)
        _kill(plan, servers, carrier, chance, report)
        for blackout in plan.blackouts:  # with no kills, which would lose the reports of bounces
            _black_out(blackout, plan.outage_seconds, carrier, report)
        for game in games:
            game.think_seconds = 0
        wait_until(lambda: all(game.ended for game in games))
        for stranger in strangers:
            stranger.flooding = False
        wait_until(lambda: not any(stranger.verdict() for stranger in strangers))
        report.seconds = time.monotonic() - started
        report.log = "".join(server.log for server in servers)
    return report


def _server(plan: Plan, carrier: StandIn) -> Server:
    settings = {
        "DATABASE_URL": plan.database_url,
        "SMSGAME_QUIET_HOURS": "off",
        "SMSGAME_TEXTS_PER_MINUTE": "200",  # which only the strangers pass
        "SMSGAME_DAILY_SEGMENTS": "1000000",
        "SMSGAME_SEGMENTS_PER_SECOND": str(100 + plan.games),  # so that texts queue
        "SMSGAME_DAY__BLOCK": "0.3",
        "SMSGAME_DAY__SOLVE": "0.3",
        "SMSGAME_SLOW__TURN": str(plan.turn_seconds),
        "SMSGAME_SLOW__REMINDER": str(plan.turn_seconds * 2 / 3),
        "SMSGAME_SLOW__BLOCK": "0.3",
        "SMSGAME_SLOW__SOLVE": "0.3",
    }
    sabotaged = (sys.executable, "-m", "bench.chaos.sabotage", str(plan.without))
    return Server(carrier.environment() | settings, command=sabotaged if plan.without else SERVE)


def _kill(
    plan: Plan, servers: list[Server], carrier: StandIn, chance: Random, report: Report
) -> None:
    recovery = Timer(plan.outage_seconds, carrier.black_out, (None,))
    recovery.daemon = True
    for kill in range(plan.kills):
        if kill == plan.kills // 3:
            carrier.black_out(Blackout.HANGS_UP)
            recovery.start()
        time.sleep(chance.uniform(0.5, 2) / len(servers))
        victim = chance.choice(servers)
        victim.kill()
        report.kills += 1
        report.open_at_last_kill = sum(game.is_open for game in report.games)
        victim.start()
    if plan.kills:
        recovery.join()


def _black_out(how: Blackout, seconds: float, carrier: StandIn, report: Report) -> None:
    time.sleep(seconds / 2)  # so that it finds games moving
    if how is Blackout.BOUNCES:
        for witness in report.witnesses:
            witness.disorder_until = time.monotonic() + seconds + _DISORDER_SECONDS
    carrier.black_out(how)
    time.sleep(seconds)
    carrier.black_out(None)
