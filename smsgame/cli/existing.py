"""Opens the server's database for a verb that must never create one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from smsgame.errors import OperatorError
from smsgame.service import Service
from smsgame.settings import GameSettings, load
from smsgame.store import Store


def settings_without_cases() -> GameSettings:
    """Games carry their own cases, so a half-written case file need not stop an operator."""
    return load(GameSettings).model_copy(update={"smsgame_cases": None})


@contextmanager
def existing_store(database_url: str) -> Iterator[Store]:
    with closing(Store(database_url)) as store:
        if store.path and not store.path.exists():
            raise OperatorError(
                f"There is no database at {store.path.resolve()}. "
                "Run this in the server's folder, or set DATABASE_URL."
            )
        yield store


@contextmanager
def existing_service() -> Iterator[Service]:
    settings = settings_without_cases()
    with existing_store(settings.database_url) as store:
        if not store.is_migrated():
            raise OperatorError(
                "The database's tables are missing or out of date. "
                "Check DATABASE_URL, then run: smsgame migrate"
            )
        yield Service(settings, store)
