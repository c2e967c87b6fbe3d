"""Dana's situations, each played out on the real service. docs/reading.md describes them."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.cards import CLUES, DECK, SUSPECTS, Back, Card, Cards
from engine.moves import Ask, Coop, Search, Steal, Swap, TurnMove
from engine.notebook import Notebook
from engine.view import Phase
from smsgame.sandbox.offline import Offline
from smsgame.service.running import run
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.table import waiting
from smsgame.table.model import Table
from smsgame.table.waits import Lobby

PHONES = {name: f"+1202555010{n}" for n, name in enumerate(("Dana", "Bob", "Cara", "Eli"), 1)}
DANA, BOB, CARA, ELI = range(4)

_NANNY, _VICAR, _MAJOR, _BAKER = (SUSPECTS[n] for n in (2, 3, 4, 6))
_HERRING = Card.RED_HERRING_BLUE
_ACTIONS = (Card.CRIME_SCENE_RED, _HERRING, Card.FAIR_PLAY_RED, Card.FOUL_PLAY_RED)
_QUESTIONS = (_BAKER, _NANNY, Card.INTERROGATE_BLUE, Card.FULL_COOPERATION, Card.BLOCK_GREEN)
_RIVALS = (
    (Card.FOUL_PLAY_GREEN, Card.FAIR_PLAY_BLUE),
    (SUSPECTS[0], Card.RED_HERRING_PURPLE, Card.RED_HERRING_GREEN, Card.FAIR_PLAY_BLUE),
    (SUSPECTS[1], Card.FOUL_PLAY_GREEN, Card.FOUL_PLAY_BLUE),
)
_SPOTS = (
    *(SUSPECTS[5], SUSPECTS[7], Card.CRIME_SCENE_PURPLE, Card.RED_HERRING_RED),
    *(Card.CRIME_SCENE_BLUE, Card.CRIME_SCENE_GREEN, Card.CRIME_SCENE_GREEN),
    *(_BAKER, Card.CRIME_SCENE_PURPLE),
)
_MENU = (Steal(BOB, Back.GREEN), Search(6, _HERRING), Swap(BOB, Back.GREEN, _HERRING))


class Stage:
    """One table, which its methods bring to a situation."""

    def __init__(self) -> None:
        self.offline = Offline(seed=1)

    def text(self, name: str, body: str) -> "Stage":
        self.offline.now += 2
        self.offline.text(PHONES[name], body)
        return self

    def lobby(self, host: str = "Dana", *guests: str) -> "Stage":
        self.text(host, f"NEW {host}")
        wait = self.offline.table_of(PHONES[host]).wait
        assert isinstance(wait, Lobby)
        self.code = wait.code
        for name in guests:
            self.text(name, f"JOIN {self.code} {name}")
        return self

    def game(self, mover: int, hand: Cards = (), solver: int | None = None) -> "Stage":
        """With no `hand`, Dana has the purple clue and one of each action."""
        self.lobby(*PHONES).text("Dana", "DEAL")
        puzzle = self.offline.table_of(PHONES["Dana"]).dealt.view(DANA).puzzle
        truth = tuple({c.back: c for c in CLUES if _MAJOR in puzzle.fitting((c,))}.values())
        hands = [hand or (truth[0], *_ACTIONS), *_RIVALS]
        seen = [tuple(card for card in cards if card in truth) for cards in hands]
        if solver is not None:
            hands[solver], seen[solver] = (_MAJOR, *hands[solver]), truth
        held = [card for cards in hands for card in cards]
        scene = tuple(_VICAR if card is _BAKER and card in held else card for card in _SPOTS)
        boxed = tuple(clue for clue in CLUES if clue not in truth)
        locker = list(DECK)
        for card in (*boxed, *held, *scene):
            locker.remove(card)

        def rig(table: Table) -> None:
            table.game = replace(
                table.dealt,
                truth=truth,
                hands=tuple(hands),
                scene=scene,
                locker=tuple(locker),
                discards=(),
                boxed=boxed,
                notebooks=tuple(map(Notebook, seen)),
                mover=mover,
                phase=Phase.TURN,
            )
            waiting.unsettle(table)

        return self._edit(rig)

    def menu(self, *moves: TurnMove) -> "Stage":
        def offer(table: Table) -> None:
            table.wait = replace(table.wait, menu=moves)

        return self._edit(offer)

    def _edit(self, change: Callable[[Table], None]) -> "Stage":
        def work(table_id: str, uow: UnitOfWork) -> None:
            table = uow.table(table_id)
            assert table is not None
            change(table)

        run(self.offline.service.runtime, work, self.offline.table_of(PHONES["Dana"]).id)
        self.offline.drain()
        return self


def _turn() -> Stage:
    return Stage().game(DANA).menu(*_MENU)


def _over() -> Stage:
    stage = Stage().game(ELI, solver=ELI).text("Eli", "SOLVE")
    while stage.offline.table_of(PHONES["Dana"]).dealt.outcome is None:
        stage.offline.run_until(stage.offline.now + 60)
    return stage


_WITH_A_BLOCK = (Card.BLOCK_GREEN, *_ACTIONS)

SITUATIONS: dict[str, Callable[[], Stage]] = {
    "TURN": _turn,
    "TURN2": lambda: Stage().game(DANA, _QUESTIONS).menu(Coop(), Ask(CARA)),
    "WHICH": lambda: _turn().text("Dana", "steal from cara"),
    "LEAVING": lambda: _turn().text("Dana", "search 7"),
    "CONFIRM": lambda: _turn().text("Dana", "steal bob green?"),
    "MOVED": lambda: _turn().text("Dana", "steal bob green"),
    "WAIT": lambda: Stage().game(BOB),
    "OFFERED": lambda: _turn().text("Dana", "discard foul play"),
    "PLANNED": lambda: Stage().game(BOB).text("Dana", "steal cara green"),
    "BLOCK": lambda: Stage().game(ELI, _WITH_A_BLOCK).text("Eli", "steal dana blue"),
    "BLOCKSOLVE": lambda: Stage().game(ELI, _WITH_A_BLOCK, ELI).text("Eli", "SOLVE"),
    "SOLVE": lambda: Stage().game(DANA, (_VICAR, *_ACTIONS), DANA),
    "LOBBY": lambda: Stage().lobby(*PHONES),
    "OVER": _over,
    "STRANGER": lambda: Stage().lobby("Bob"),
}
