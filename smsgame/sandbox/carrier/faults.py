"""What can go wrong with a call to any carrier. Change any field at any time."""

import time
from dataclasses import dataclass, field
from random import Random


@dataclass(slots=True)
class CallFaults:
    """A `one_in` of 0 is never, and of 1 is always. The seed decides which calls are struck."""

    seed: int = 0

    # Calls to the API
    latency: float = 0
    down: bool = False  # hang up on every call
    hang: bool = False  # do and answer nothing until this is cleared, then hang up
    fail_one_in: int = 0  # answer with a passing fault
    stall_one_in: int = 0  # deliver the text, but never say so
    stall_seconds: float = 11  # then hang up; the default outlasts our time-out

    chance: Random = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.chance = Random(self.seed)

    def strikes(self, one_in: int) -> bool:
        return one_in > 0 and self.chance.randrange(one_in) == 0

    def let_through(self) -> bool:
        """Hold a call up. False if it is then to be hung up on."""
        if self.down or self.hang:
            while self.hang:
                time.sleep(0.02)
            return False
        time.sleep(self.latency)
        return True
