"""The checks behind `smsgame doctor`, in the order in which their failures should be fixed."""

from collections.abc import Iterator

from smsgame.doctor.database import check_activity, check_database
from smsgame.doctor.findings import Finding, fail, skipped
from smsgame.doctor.public_url import check_public_url
from smsgame.doctor.settings import check_settings
from smsgame.doctor.twilio_account import check_twilio
from smsgame.errors import OperatorError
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
    yield from check_twilio(settings)
    yield from check_public_url(settings, snapshot.instance if snapshot else None)
    yield from check_activity(snapshot) if snapshot else skipped("scheduler", "delivery")
