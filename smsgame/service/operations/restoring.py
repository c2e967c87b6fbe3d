"""Going back to a backup without bringing back anyone who has since opted out or been erased."""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from msgspec import Struct
from sqlalchemy import URL
from sqlalchemy.exc import SQLAlchemyError

from smsgame.errors import OperatorError
from smsgame.service.service import Service
from smsgame.settings import GameSettings
from smsgame.store import Store, StoreError
from smsgame.store.backup import copy_database
from smsgame.store.roll import Roll, read_beat, read_roll
from smsgame.store.swap import held_alone, is_sound, swap

_RECENT_SECONDS = 60  # generous, as the server's clock may not be ours
_LISTEN_SECONDS = 3  # a server beats every second


class Carried(Struct, frozen=True):
    erasures: int
    opt_outs: int


class Restored(Struct, frozen=True):
    carried: Carried | None  # None if the newer database could not be read
    newer_kept_as: Path | None


def restore_file(settings: GameSettings, backup: Path, database: Path) -> Restored:
    """All the work is done on a copy, which takes the database's place only when it is ready."""
    try:
        with tempfile.TemporaryDirectory(prefix=".restoring-", dir=database.parent) as folder:
            copy = Path(folder) / "copy.db"
            _copy_if_sound(backup, copy)
            url = URL.create("sqlite", database=str(copy)).render_as_string()
            with held_alone(database) as newer, closing(Store(url)) as store:
                restored = _roll_of(store, str(backup))
                if newer and newer.instance != restored.instance:
                    raise OperatorError(
                        f"{backup} is a backup of another installation's database. To use it all "
                        f"the same, first move {database} away."
                    )
                store.migrate()
                carried = _carry_over(Service(settings, store), restored, newer) if newer else None
            return Restored(carried, swap(copy, database))
    except OSError as error:
        raise OperatorError(f"{database} cannot be replaced: {error.strerror}") from None
    except (StoreError, sqlite3.Error) as error:
        reason = str(error).rpartition("cannot be used: ")[2]  # DATABASE_URL is not at fault
        raise OperatorError(f"{backup} cannot be restored: {reason}") from None


def keep_from(settings: GameSettings, store: Store, newer_store: Store) -> Carried:
    """For a database restored by other means. Cut short, it can simply be run again."""
    restored = _roll_of(store, "The database in DATABASE_URL")
    newer = _roll_of(newer_store, "The newer database")
    if newer.instance != restored.instance:
        raise OperatorError("The newer database is another installation's. Check both addresses.")
    if _is_served(store, restored) or _is_served(newer_store, newer):
        raise OperatorError("A server is running on one of them. Stop it, then try again.")
    store.migrate()
    return _carry_over(Service(settings, store), restored, newer)


def _carry_over(service: Service, restored: Roll, newer: Roll) -> Carried:
    erasures = opt_outs = 0
    last_used_at = newer.last_used_at()
    for player_id, then in restored.players.items():
        # An erased player's row goes after a day. But no database can have erased someone who
        # texted after it was last used, as when the two were given the wrong way round.
        now = newer.players.get(player_id)
        erased = now.erased_at is not None if now else then.heard_at <= last_used_at
        if erased and then.phone:
            erasures += service.forget(then.phone)
    already = {player_id for player_id, then in restored.players.items() if then.opted_out}
    for player_id, now in newer.players.items():
        if now.opted_out and player_id not in already:
            service.keep_opt_out(player_id)
            opt_outs += 1
    with service.store.write() as transaction:  # or every text since the backup would act again
        status = transaction.status.lock()
        status.read_to = max(status.read_to, last_used_at)
        status.read_from = status.read_from and status.read_to
        transaction.status.save(status)
        transaction.links.drop_all()  # any of them may have been replaced since
    service.store.empty_log()
    return Carried(erasures, opt_outs)


def _copy_if_sound(backup: Path, copy: Path) -> None:
    copy_database(backup, copy)
    with closing(sqlite3.connect(copy)) as connection:
        if not is_sound(connection):
            raise OperatorError(f"{backup} is damaged. Try another backup.")


def _roll_of(store: Store, name: str) -> Roll:
    try:
        return read_roll(store.engine)
    except SQLAlchemyError as error:
        reason = str(getattr(error, "orig", error)).partition("\n")[0]
        raise OperatorError(f"{name} cannot be read, so nothing was changed: {reason}") from None


def _is_served(store: Store, roll: Roll) -> bool:
    """A recent beat may be the last of a server that has just stopped, so listen for another."""
    if time.time() - roll.beat_at > _RECENT_SECONDS:
        return False
    time.sleep(_LISTEN_SECONDS)
    return read_beat(store.engine) != roll.beat_at
