"""SQLite takes one writer at a time. So one thread acts on every webhook, and those that have
waited together share a commit."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager

from smsgame.carriers.kit import Act

MOST_TOGETHER = 16  # every other writer waits for them all


class Writer:
    def __init__(self, one_commit: Callable[[], AbstractContextManager[None]]) -> None:
        self._one_commit = one_commit
        self._waiting: list[tuple[Act, asyncio.Future[Exception | None]]] = []
        self._working: asyncio.Task[None] | None = None

    async def run(self, act: Act) -> None:
        """Returns once what it wrote is safely on disk."""
        done: asyncio.Future[Exception | None] = asyncio.Future()
        self._waiting.append((act, done))
        self._working = self._working or asyncio.create_task(self._work())
        if error := await done:
            raise error

    async def _work(self) -> None:
        while group := self._waiting[:MOST_TOGETHER]:
            del self._waiting[:MOST_TOGETHER]
            errors = await asyncio.to_thread(self._together, [act for act, _ in group])
            for (_, done), error in zip(group, errors, strict=True):
                if not done.cancelled():
                    done.set_result(error)
            await asyncio.sleep(0)  # the answers go first, or the two threads would take turns
        self._working = None

    def _together(self, acts: list[Act]) -> list[Exception | None]:
        try:
            with self._one_commit():
                return [_error_from(act) for act in acts]
        except Exception as error:
            return [error] * len(acts)


def _error_from(act: Act) -> Exception | None:
    try:
        act()
    except Exception as error:
        return error
    return None
