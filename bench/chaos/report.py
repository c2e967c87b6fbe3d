"""What a run showed."""

from collections import Counter
from dataclasses import dataclass

from bench.chaos.faults import Fault, Finding
from bench.chaos.floods import Stranger
from bench.chaos.games import Game
from bench.chaos.network import Network
from bench.chaos.witness import Witness

_EXAMPLES = 5


@dataclass
class Report:
    games: list[Game]
    strangers: list[Stranger]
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
    def faults(self) -> list[Finding]:
        if self.cut_short:
            return [fault for game in self.games for fault in game.faults()]
        judges: list[Game | Stranger] = [*self.games, *self.strangers]
        return [fault for judge in judges for fault in judge.verdict()]

    @property
    def time_outs(self) -> int:
        return sum(witness.turn.time_outs for witness in self.witnesses)

    def __str__(self) -> str:
        counts = Counter(kind for kind, _ in self.faults)
        figures = {
            "games open at once": self.open_at_once,
            "games still open at the last kill": self.open_at_last_kill,
            "servers killed": self.kills,
            "moves": sum(witness.moves for witness in self.witnesses),
            "players' texts acknowledged": len(self.network.acknowledged),
            "webhooks repeated on purpose": self.network.copies,
            "moves with no webhook at all": self.network.lost,
            "turns that timed out": self.time_outs,
            "pauses tried": sum(game.pauses for game in self.games),
            "texts from strangers": sum(stranger.sent for stranger in self.strangers),
            "phones that lost count of their moves": sum(w.lost_count for w in self.witnesses),
            "texts received": self.texts,
            "duplicates among them": sum(witness.duplicates for witness in self.witnesses),
            "seconds": round(self.seconds),
            **{str(fault): counts[fault] for fault in Fault},
        }
        lines = [f"{figure:>8,}  {name}" for name, figure in figures.items()]
        by_kind = ([fault for fault in self.faults if fault[0] is kind] for kind in counts)
        examples = [f"{kind}: {why!r}" for faults in by_kind for kind, why in faults[:_EXAMPLES]]
        return "\n".join([*lines, *examples, "FAILED" if self.faults else "passed"])
