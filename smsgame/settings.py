"""Settings, from the environment or `.env`."""

from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

import phonenumbers
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    DirectoryPath,
    Field,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict, SettingsError

from smsgame.errors import OperatorError
from smsgame.players import country_of
from smsgame.table.clock import Quiet, parse_quiet
from smsgame.table.pace import DEFAULT_TIMES, Pace, Times


def e164(text: str) -> str:
    try:
        number = phonenumbers.parse(text)
    except phonenumbers.NumberParseException:
        number = None
    if number is None or not phonenumbers.is_possible_number(number):
        raise ValueError("give the whole number with + and its country code, like +12025550100")
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)


def _base_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.query or url.fragment:
        raise ValueError("give an address like https://game.example.com")
    if url.path.rstrip("/").endswith("/sms"):
        raise ValueError("give the site's address without /sms")
    return text.rstrip("/")


def _database_url(text: str) -> str:
    scheme, _, rest = text.partition("://")
    if scheme in ("postgres", "postgresql", "postgresql+psycopg"):
        return f"postgresql+psycopg://{rest}"
    if scheme != "sqlite":
        raise ValueError("give sqlite:///smsgame.db or postgresql://user:password@host/name")
    return text


def _countries(text: str | frozenset[str]) -> frozenset[str]:
    if not isinstance(text, str):
        return text
    codes = frozenset(text.upper().replace(",", " ").split())
    if unknown := codes - phonenumbers.SUPPORTED_REGIONS:
        raise ValueError(f"{min(unknown)} is not a country code; give codes like US,CA,GB")
    return codes


def _quiet(text: str | Quiet | None) -> Quiet | None:
    return parse_quiet(text) if isinstance(text, str) else text


BaseUrl = Annotated[str, AfterValidator(_base_url)]
Seconds = Annotated[float, Field(gt=0, le=3 * 24 * 3600)]


class PaceOverrides(BaseModel, extra="forbid"):
    turn: Seconds | None = None
    reminder: Seconds | None = None
    block: Seconds | None = None
    solve: Seconds | None = None


class GameSettings(BaseSettings):
    """What a command needs when it does not talk to Twilio. Everything has a default."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        env_nested_delimiter="__",
        extra="ignore",
        str_strip_whitespace=True,
    )

    database_url: Annotated[str, AfterValidator(_database_url)] = Field(
        default="sqlite:///smsgame.db", repr=False
    )
    dyno: str | None = None  # Heroku sets this
    smsgame_cases: DirectoryPath | None = None
    smsgame_quiet_hours: Annotated[Quiet | None, NoDecode, BeforeValidator(_quiet)] = (21, 8)
    smsgame_texts_per_minute: PositiveInt = 30
    smsgame_daily_segments: PositiveInt = 1000
    smsgame_segment_price: PositiveFloat = 0.012
    smsgame_inbound_price: PositiveFloat = 0.008
    smsgame_live: PaceOverrides = PaceOverrides()
    smsgame_day: PaceOverrides = PaceOverrides()
    smsgame_slow: PaceOverrides = PaceOverrides()

    def times(self) -> dict[Pace, Times]:
        overrides = {
            Pace.LIVE: self.smsgame_live,
            Pace.DAY: self.smsgame_day,
            Pace.SLOW: self.smsgame_slow,
        }
        return {
            pace: Times(
                turn=overrides[pace].turn or default.turn,
                reminder=overrides[pace].reminder or default.reminder,
                block=overrides[pace].block or default.block,
                solve=overrides[pace].solve or default.solve,
            )
            for pace, default in DEFAULT_TIMES.items()
        }


class Settings(GameSettings):
    """All that a server needs."""

    twilio_account_sid: str
    twilio_auth_token: SecretStr
    twilio_phone_number: Annotated[str, AfterValidator(e164)]
    twilio_messaging_service_sid: str | None = None
    twilio_api_url: BaseUrl | None = None
    smsgame_public_url: BaseUrl
    smsgame_host: str = "0.0.0.0"
    port: Annotated[int, Field(gt=0, lt=65536)] = 8000
    smsgame_countries: Annotated[frozenset[str], NoDecode, BeforeValidator(_countries)] = (
        frozenset()
    )
    smsgame_segments_per_second: PositiveFloat = 1
    smsgame_metrics_token: SecretStr | None = None
    smsgame_operator: str | None = None
    smsgame_contact: str | None = None

    def countries(self) -> frozenset[str]:
        """The countries served: the number's own, and any that were added."""
        return self.smsgame_countries | {country_of(phonenumbers.parse(self.twilio_phone_number))}


S = TypeVar("S", bound=GameSettings)


def load(kind: type[S]) -> S:
    """Read the environment and `.env`, or raise one error that names every fault."""
    try:
        settings = kind()
    except ValidationError as error:
        faults = "\n".join(f"  {_describe(fault)}" for fault in error.errors())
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


def setting_names() -> set[str]:
    """Every variable that `Settings` reads."""
    names = set()
    for name, field in Settings.model_fields.items():
        if field.annotation is PaceOverrides:
            names |= {f"{name}__{limit}".upper() for limit in PaceOverrides.model_fields}
        else:
            names.add(name.upper())
    return names


def made_up(kind: type[S], **values: Any) -> S:
    """Settings that ignore the environment and `.env`, so a sandbox cannot reach a real account."""
    settings = kind.__new__(kind)
    BaseModel.__init__(settings, **values)  # validates, without BaseSettings' look at the outside
    return settings


def _describe(fault: Any) -> str:
    name = "__".join(str(part) for part in fault["loc"]).upper()
    if fault["type"] == "missing":
        return f"{name} is missing"
    return f"{name}: {fault['msg'].removeprefix('Value error, ')}"
