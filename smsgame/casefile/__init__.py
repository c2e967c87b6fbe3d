"""Case files. The author gives names and wording; who each clue fits is worked out for them."""

from smsgame.casefile.build import load_case
from smsgame.casefile.folder import DEFAULT_CASE, STARTER, load_cases, load_named
from smsgame.casefile.reading import CaseError

__all__ = ["DEFAULT_CASE", "STARTER", "CaseError", "load_case", "load_cases", "load_named"]
