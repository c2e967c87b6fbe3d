"""`smsgame serve` with one safeguard removed, to prove that the chaos run can fail."""

import asyncio
import sys
import time
from typing import Any
from unittest.mock import patch

from sqlalchemy import Select


def remove_deduplication() -> None:
    patch("smsgame.store.players.Inbox.record", lambda *_: True).start()


def remove_lock() -> None:
    # PostgreSQL's row locks. Statements are compiled on import, so this must come first.
    patch.object(Select, "with_for_update", lambda select, **_: select).start()
    # SQLite's lock is the write transaction itself, and the one thread that its webhooks share.
    patch("smsgame.store.Store.write", lambda store: store._transaction("SELECT 1")).start()
    patch("smsgame.server.Writer.run", lambda _, act: asyncio.to_thread(act)).start()
    from smsgame.service.finishing import finish

    def dawdle(uow: Any) -> None:
        time.sleep(0.02)  # or two texts would meet at one table only by luck
        finish(uow)

    patch("smsgame.service.running.finish", dawdle).start()


def remove_news() -> None:
    """Of every play whose cards the reader did not see."""

    def seen_by(report: Any, number: int) -> Any:
        if not report.witnesses:
            return report.public
        return report.secret if number in report.witnesses else None

    patch("engine.events.Report.seen_by", seen_by).start()


def remove_stopped_clocks() -> None:
    patch("smsgame.service.outbound.outages.watch", lambda *_: None).start()
    patch("smsgame.store.outbox.Outbox.holds_up_turn", lambda *_: False).start()


def remove_reading_back() -> None:
    patch("smsgame.service.inbound.reading_back.read_back", lambda *_: None).start()


SAFEGUARDS = {
    "deduplication": remove_deduplication,
    "lock": remove_lock,
    "news": remove_news,
    "stopped-clocks": remove_stopped_clocks,
    "reading-back": remove_reading_back,
}

if __name__ == "__main__":
    SAFEGUARDS[sys.argv[1]]()
    sys.argv[1] = "serve"
    from smsgame.cli import main

    main()
