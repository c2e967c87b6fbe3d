"""The checks behind `smsgame doctor`, in the order in which their failures should be fixed."""

from collections.abc import Iterator

from smsgame.carriers.choice import kit_for
from smsgame.doctor.database import check_activity, check_database
from smsgame.doctor.settings import check_settings
from smsgame.errors import OperatorError
from smsgame.findings import Finding, fail, skipped
from smsgame.settings import Settings, load


def examine() -> Iterator[Finding]:
    try:
        settings = load(Settings)
    except OperatorError as error:
        yield fail("settings", str(error))
        return
    yield from check_settings(settings)

    finding, snapshot = check_database(settings.database_url)
    yield finding
    kit = kit_for(settings)
    yield from kit.examine(snapshot.instance if snapshot else None)
    yield from check_activity(snapshot, kit) if snapshot else skipped("scheduler", "delivery")


def last_check() -> str:
    """What is left to the operator when all is well."""
    return kit_for(load(Settings)).last_check
