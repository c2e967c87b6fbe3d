"""The server's CPU time for each command and each page, on small and large data."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from bench.speed.data import Data, Database
from bench.speed.figures import Figure
from bench.speed.load import Request, post_all
from bench.speed.rig import METRICS_TOKEN, Rig, serving
from smsgame.store import reports

_LOOK_UPS = ("HAND", "TABLE", "NOTES", "SUSPECTS", "LOG", "STATS", "RULES", "HELP")
_LONGEST_TEXT = ("so I was thinking we could steel the gren card from Ben or maybe not " * 30)[
    :1600
]
_FREE_WORDS = "sorry, can you remind me which cards I am holding"  # beyond the exact reader
_PAGES = ("/", "/rules", "/privacy", "/terms", "/healthz", "/metrics")
_TIMES, _VISITS = 30, 10


def commands(data: Data) -> Iterator[Figure]:
    for database in (data.small, data.large):
        with serving(database.path) as rig:
            rig.replay(data.warm_up)
            yield from _commands(data, database, rig)


def pages(data: Data) -> Iterator[Figure]:
    for database in (data.small, data.large):
        with serving(database.path) as rig:
            for path in _PAGES:
                request = Request(path, headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
                post_all(rig.servers, [[request]])  # compiles its template
                cost = post_all(rig.servers, [[request] * _VISITS]).cpu_ms
                yield _figure(f"page_{path[1:] or 'home'}", f"GET {path}", database, cost)


def _commands(data: Data, database: Database, rig: Rig) -> Iterator[Figure]:
    seated = [game.texts[0].phone for game in database.live[:_TIMES]]
    spare = [database.live[_TIMES].texts[0].phone]
    with rig.store.write() as transaction:
        transaction.status.save(replace(transaction.status.lock(), held_at=0))
    cost = _cost(rig, spare, "HAND")
    yield _figure("recount", "the first look-up, which recounts the budget", database, cost)
    for word in _LOOK_UPS:
        yield _figure(word.lower(), word, database, _cost(rig, seated, word))
    _cost(rig, spare, _FREE_WORDS)  # loads the learned reader
    yield _figure("free_words", "a text in free words", database, _cost(rig, seated, _FREE_WORDS))
    cost = _cost(rig, seated, _LONGEST_TEXT)
    yield _figure("longest_text", "a text of 1,600 characters", database, cost)
    for word in ("NEW", "SOLO"):
        before = _open_tables(rig)
        cost = _cost(rig, list(islice(data.unused_phones, _TIMES)), f"{word} Zoe")
        if _open_tables(rig) - before != _TIMES:
            raise RuntimeError(f"{word} opened no table")
        yield _figure(word.lower(), f"{word}, from a new phone", database, cost)
    cost = rig.replay(data.solo_games, clients=1).cpu_ms
    yield _figure("solo_move", "a SOLO move and the bots' turns", database, cost)


def _cost(rig: Rig, phones: list[str], body: str) -> float:
    before = rig.texts_waiting()
    run = post_all(rig.servers, [[rig.webhook(phone, body) for phone in phones]])
    if rig.texts_waiting() - before < len(phones):
        raise RuntimeError(f"{body[:20]!r} went unanswered")
    return run.cpu_ms


def _open_tables(rig: Rig) -> int:
    with rig.store.session() as session:
        return reports.count_open_tables(session)


def _figure(key: str, what: str, database: Database, cpu_ms: float) -> Figure:
    return Figure(f"{key}_{database.name}_cpu_ms", f"{what}: CPU, {database.name}", cpu_ms, "ms")
