"""The server's CPU time for the board and the case file, early in a game and after the longest."""

from collections.abc import Iterator

from bench.speed.data import Data
from bench.speed.figures import Figure
from bench.speed.load import Request, post_all
from bench.speed.recording import Studio, read_table
from bench.speed.rig import Rig, serving
from engine.rules import MAX_TURNS

_GAMES, _VISITS = 4, 10
_USUAL_TURNS = 30


def pages(data: Data) -> Iterator[Figure]:
    studio = Studio()
    warm_up = [_game(studio, 5, over=over) for over in (False, True)]
    live = {turns: [_game(studio, turns) for _ in range(_GAMES)] for turns in (5, 250)}
    closed = {
        turns: [_game(studio, turns, over=True) for _ in range(_GAMES)]
        for turns in (_USUAL_TURNS, MAX_TURNS)
    }
    with serving(studio.save(data.folder / "boards.db")) as rig:
        _cpu_ms(rig, warm_up)  # compiles the templates
        for turns, links in live.items():
            cost = _cpu_ms(rig, links * _VISITS)
            yield Figure(f"board_{turns}_cpu_ms", f"the board at turn {turns}: CPU", cost, "ms")
        for turns, links in closed.items():
            for key, what, paths in (
                ("first", "first read", links),
                ("again", "read again", links * _VISITS),
                ("step", "one turn", [f"{link}?turn=20&alone" for link in links] * _VISITS),
            ):
                measure = f"a case file of {turns} turns, {what}: CPU"
                yield Figure(f"case_{turns}_{key}_cpu_ms", measure, _cpu_ms(rig, paths), "ms")


def _game(studio: Studio, turns: int, *, over: bool = False) -> str:
    """The link of one of its players. A game that ends too soon is dealt again."""
    store = studio.offline.store
    while True:
        table_id = studio.deal(4, "bad")  # whose hands are the larger
        if studio.play(table_id, turns, stalling=True).leads_to.turns_played >= turns:
            break
    if over:
        studio.offline.service.close_table(table_id)
    player = str(read_table(store, table_id).seats[0].player)
    return f"/board/{store.transact(lambda tx: tx.links.give_key(player, table_id))}"


def _cpu_ms(rig: Rig, paths: list[str]) -> float:
    return post_all(rig.servers, [[Request(path) for path in paths]]).cpu_ms
