"""`smsgame serve` for recorded players. They already know what each text says, so here they may
answer one that is still in the outbox, or that no person could have read yet."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from smsgame.cli import main
from smsgame.store.outbox import Outbox
from smsgame.table import offers


@contextmanager
def foresight() -> Iterator[None]:
    look = Outbox.holds_a_question  # still asked, as it is part of a move's cost
    with (
        patch.object(Outbox, "holds_a_question", lambda *args: look(*args) and False),
        patch.multiple(offers, CROSSING_SECONDS=0, READING_SECONDS=0),
    ):
        yield


if __name__ == "__main__":
    sys.argv[1:] = ["serve"]
    # The rate that holds their texts back would also have every new table refused.
    with foresight(), patch("smsgame.service.allowance.why_too_slow", lambda *_: None):
        main()
