"""Choosing the carrier and reading its settings, with every fault named in one message."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

from dotenv.parser import parse_stream
from pydantic import (
    BaseModel,
    ValidationError,
)
from pydantic_settings import SettingsError

from smsgame.errors import OperatorError
from smsgame.settings.models import (
    AndroidSettings,
    CarrierChoice,
    GameSettings,
    Settings,
    TwilioSettings,
)

S = TypeVar("S", bound=GameSettings)


def load(kind: type[S]) -> S:
    """Read the environment and `.env`, or raise one error that names every fault."""
    chosen: set[str] = set()
    try:
        _refuse_broken_lines(Path(".env"))
        chosen = CarrierChoice().model_fields_set
        settings = _with_carrier(kind, chosen)()
    except ValidationError as error:
        faults = "\n".join(f"  {_describe(fault)}" for fault in error.errors())
        if kind is Settings and not chosen:
            faults += (
                "\nOr, to play through an Android phone, set ANDROID_GATEWAY_URL, "
                "ANDROID_GATEWAY_USER, ANDROID_GATEWAY_PASSWORD and ANDROID_GATEWAY_NUMBER instead."
            )
        raise OperatorError(
            f"Fix these settings, in the environment or in {Path('.env').resolve()}:\n{faults}"
        ) from None
    except UnicodeDecodeError:
        raise OperatorError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except SettingsError as error:
        raise OperatorError(f"A setting cannot be read: {error}") from None
    if settings.dyno and settings.database_url.startswith("sqlite"):
        raise OperatorError(
            "Heroku wipes its disk daily, so SQLite would lose every game. "
            "Add PostgreSQL: heroku addons:create heroku-postgresql"
        )
    return settings


def made_up(kind: type[S], **values: Any) -> S:
    """Settings that ignore the environment and `.env`, so a sandbox cannot reach a real account."""
    kind = _with_carrier(kind, values)
    settings = kind.__new__(kind)
    BaseModel.__init__(settings, **values)  # validates, without BaseSettings' look at the outside
    return settings


def _with_carrier(kind: type[S], given: Iterable[str]) -> type[S]:
    if kind is not Settings:
        return kind
    names = sorted(name.upper() for name in given if name in CarrierChoice.model_fields)
    twilio = [name for name in names if name.startswith("TWILIO")]
    android = [name for name in names if name not in twilio]
    if twilio and android:
        raise OperatorError(
            "Two carriers are set, and a server uses one. In the environment and in "
            f"{Path('.env').resolve()}, unset either {', '.join(twilio)} or {', '.join(android)}."
        )
    return cast(type[S], AndroidSettings if android else TwilioSettings)


def _refuse_broken_lines(env_file: Path) -> None:
    """dotenv would skip one, and a skipped DATABASE_URL means a new, empty database."""
    if not env_file.is_file():
        return
    with env_file.open(encoding="utf-8-sig") as lines:
        broken = next((line.original for line in parse_stream(lines) if line.error), None)
    if broken:
        blank_lines = broken.string.removesuffix(broken.string.lstrip()).count("\n")
        raise OperatorError(
            f"Line {broken.line + blank_lines} of {env_file.resolve()} is not NAME=value. "
            "Look for a missing = or a quote left open."
        )


def _describe(fault: Any) -> str:
    name = "__".join(str(part) for part in fault["loc"]).upper()
    if fault["type"] == "missing":
        return f"{name} is missing"
    return f"{name}: {fault['msg'].removeprefix('Value error, ')}"
