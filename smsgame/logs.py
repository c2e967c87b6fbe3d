"""The log, which holds no number, name, card or token."""

import logging
import traceback
from pathlib import Path

log = logging.getLogger("smsgame")


def configure() -> None:
    """No line names its source or thread, so the server need not find them for every text."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging._srcfile = None  # as the logging HOWTO advises, under Optimization
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    log.setLevel(logging.INFO)


def describe(error: BaseException) -> str:
    """The type and the path that led to it. Never the message, which could hold a hand."""
    frames = traceback.extract_tb(error.__traceback__)[-4:]
    return f"{type(error).__name__} at " + " < ".join(
        f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames)
    )
