"""Case files. The author gives names and wording; who each clue fits is worked out for them.

`folder` finds a file, `parsing` reads it, and `build` makes a `Case` of it or lists all its faults.
"""

from smsgame.casefile.folder import DEFAULT_CASE, STARTER, load_cases, load_named, rotation
from smsgame.casefile.parsing import CaseError

__all__ = [
    "DEFAULT_CASE",
    "STARTER",
    "CaseError",
    "load_cases",
    "load_named",
    "rotation",
]
