"""A table's options, and which case it plays."""

from msgspec.structs import replace

from engine.cards import CLUES
from engine.view import Mode
from smsgame.casefile import DEFAULT_CASE, rotation
from smsgame.conversation.intents import Enter, SetOptions, Way
from smsgame.service.unit_of_work import Place, UnitOfWork
from smsgame.table import lobby
from smsgame.table.commands import Refusal, RefusedError
from smsgame.table.model import Table
from smsgame.table.options import Options
from smsgame.table.records import least_seen


def options_for(entry: Enter, uow: UnitOfWork) -> Options:
    options = Options(
        _keep(entry.case or DEFAULT_CASE, uow),
        entry.mode,
        entry.pace,
        entry.quick,
        solo=entry.way is Way.SOLO,
        sleuth=entry.sleuth,
        rotates=entry.case is None,
    )
    _check(options, uow)
    return options


def change(wanted: SetOptions, place: Place, uow: UnitOfWork) -> None:
    table = place.table
    given = {name: getattr(wanted, name) for name in ("mode", "pace", "quick", "sleuth")}
    options = replace(table.options, **{name: v for name, v in given.items() if v is not None})
    if wanted.case:
        options = replace(options, case=_keep(wanted.case, uow), rotates=False)
    lobby.require_host(table, place.number)
    _check(options, uow)
    lobby.change_options(table, place.number, options)
    table.case_name = wanted.case or table.case_name


def rotate(table: Table, uow: UnitOfWork) -> None:
    """A lobby that named no case gets the one that those now seated have seen least."""
    if table.options.rotates:
        records = [seat.record for seat in table.seats if seat.record]
        table.case_name = least_seen(rotation(uow.runtime.cases), records)
        table.options = replace(table.options, case=_keep(table.case_name, uow))


def _keep(name: str, uow: UnitOfWork) -> str:
    cases = uow.runtime.cases  # a restart may have removed one that a question still names
    return uow.tx.tables.keep_case(cases.get(name) or cases[DEFAULT_CASE])


def _check(options: Options, uow: UnitOfWork) -> None:
    if options.sleuth and options.mode is Mode.BAD_COP:
        raise RefusedError(Refusal.SLEUTH_IS_GOOD_COP)
    if options.sleuth and not uow.tx.tables.case(options.case).trait_of(CLUES[0]):
        raise RefusedError(Refusal.SLEUTH_NEEDS_TRAITS)
