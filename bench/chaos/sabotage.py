"""`smsgame serve` with one safeguard removed, to prove that the chaos run can fail."""

import sys
from unittest.mock import patch

from sqlalchemy import Select


def remove_deduplication() -> None:
    patch("smsgame.store.players.Inbox.record", lambda *_: True).start()


def remove_lock() -> None:
    # PostgreSQL's row locks. Statements are compiled on import, so this must come first.
    patch.object(Select, "with_for_update", lambda select, **_: select).start()
    # SQLite's lock is the write transaction itself.
    patch("smsgame.store.Store.write", lambda store: store._transaction("SELECT 1")).start()


SAFEGUARDS = {"deduplication": remove_deduplication, "lock": remove_lock}

if __name__ == "__main__":
    SAFEGUARDS[sys.argv[1]]()
    sys.argv[1] = "serve"
    from smsgame.cli import main

    main()
