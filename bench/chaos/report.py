"""What a run showed."""

from collections import Counter
from dataclasses import dataclass

from bench.chaos.games import Game
from bench.chaos.network import Network
from bench.chaos.witness import Fault, Witness

_EXAMPLES = 5


@dataclass
class Report:
    games: list[Game]
    network: Network
    open_at_once: int = 0
    open_at_last_kill: int = 0
    kills: int = 0
    seconds: float = 0
    log: str = ""
    cut_short: bool = False  # at the first fault, so unfinished games say nothing

    @property
    def witnesses(self) -> list[Witness]:
        return [witness for game in self.games for witness in game.witnesses.values()]

    @property
    def texts(self) -> int:
        return sum(witness.texts for witness in self.witnesses)

    @property
    def faults(self) -> list[tuple[Fault, str]]:
        judge = Game.faults if self.cut_short else Game.verdict
        return [fault for game in self.games for fault in judge(game)]

    def __str__(self) -> str:
        counts = Counter(kind for kind, _ in self.faults)
        figures = {
            "games open at once": self.open_at_once,
            "games still open at the last kill": self.open_at_last_kill,
            "servers killed": self.kills,
            "moves": sum(witness.moves for witness in self.witnesses),
            "players' texts acknowledged": len(self.network.acknowledged),
            "webhooks repeated on purpose": self.network.copies,
            "texts received": self.texts,
            "duplicates among them": sum(witness.duplicates for witness in self.witnesses),
            "seconds": round(self.seconds),
            **{str(fault): counts[fault] for fault in Fault},
        }
        lines = [f"{figure:>8,}  {name}" for name, figure in figures.items()]
        examples = [f"{kind}: {evidence!r}" for kind, evidence in self.faults[:_EXAMPLES]]
        return "\n".join([*lines, *examples, "FAILED" if self.faults else "passed"])
