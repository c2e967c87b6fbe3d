"""Whether a phone that ran out of time had a fair chance."""

from dataclasses import dataclass


@dataclass
class TurnClock:
    fair_seconds: float  # the least that a phone must be given, and so the most that it may take
    time_outs: int = 0
    _prompted_at: float | None = None
    _answered: bool = False

    def prompted(self, now: float) -> None:
        self._answered = False  # a newer prompt may have crossed the answer
        if self._prompted_at is None:
            self._prompted_at = now

    def acknowledged(self, now: float) -> None:
        since = self._prompted_at
        self._answered = since is not None and now - since < self.fair_seconds

    def end(self) -> None:
        self._prompted_at, self._answered = None, False

    def time_out(self, now: float) -> str | None:
        """What was unfair about it, if anything."""
        since, answered = self._prompted_at, self._answered
        self.time_outs += 1
        self.end()
        if since is None:
            return "It had no prompt"
        if now - since < self.fair_seconds:
            return f"It had its prompt for {now - since:.1f} s"
        return "Its move was acknowledged in time" if answered else None
