"""Every setting, with its type and default. docs/settings.md says what each is for."""

from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    DirectoryPath,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from smsgame.phones import e164, home_country
from smsgame.settings.parsing import (
    parse_base_url,
    parse_countries,
    parse_credential,
    parse_database_url,
    parse_gateway_url,
    parse_hosts,
    parse_quiet_hours,
    unquoted,
)
from smsgame.table.clock import Quiet
from smsgame.table.pace import DEFAULT_TIMES, Pace, Times

_US_AND_TERRITORIES = frozenset({"US", "PR", "VI", "GU", "AS", "MP"})
_ANDROID_DEFAULTS = {
    "smsgame_daily_segments": 700,  # three games of four
    "smsgame_segments_per_second": 0.05,  # 180 an hour
    "smsgame_segment_price": 0,
    "smsgame_inbound_price": 0,
}

BaseUrl = Annotated[str, AfterValidator(parse_base_url)]
Seconds = Annotated[float, Field(gt=0, le=3 * 24 * 3600)]


class PaceOverrides(BaseModel, extra="forbid"):
    turn: Seconds | None = None
    reminder: Seconds | None = None
    block: Seconds | None = None
    solve: Seconds | None = None


class _FromOutside(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        env_nested_delimiter="__",
        extra="ignore",
        hide_input_in_errors=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, values: dict[str, Any]) -> dict[str, Any]:
        given = unquoted(values)
        return _ANDROID_DEFAULTS | given if "android_gateway_url" in given else given


class CarrierChoice(_FromOutside):
    """Any of these shows which carrier is meant, so that its missing ones can be named."""

    twilio_account_sid: str = ""
    twilio_auth_token: str = ""
    twilio_phone_number: str = ""
    android_gateway_url: str = ""
    android_gateway_user: str = ""
    android_gateway_password: str = ""
    android_gateway_number: str = ""


class GameSettings(_FromOutside):
    """What a command needs when it does not talk to a carrier. Everything has a default."""

    android_gateway_url: str = Field(default="", repr=False)  # it changes the budget's default
    database_url: Annotated[str, AfterValidator(parse_database_url)] = Field(
        default="sqlite:///smsgame.db", repr=False
    )
    dyno: str | None = None  # Heroku sets this
    smsgame_board: bool = True
    smsgame_cases: DirectoryPath | None = None
    smsgame_hosts: Annotated[frozenset[str], NoDecode, BeforeValidator(parse_hosts)] = frozenset()
    smsgame_quiet_hours: Annotated[Quiet | None, NoDecode, BeforeValidator(parse_quiet_hours)] = (
        21,
        8,
    )
    smsgame_texts_per_minute: PositiveInt = 30
    smsgame_daily_segments: PositiveInt = 1000
    smsgame_segment_price: NonNegativeFloat = 0.012
    smsgame_inbound_price: NonNegativeFloat = 0.008
    smsgame_live: PaceOverrides = PaceOverrides()
    smsgame_day: PaceOverrides = PaceOverrides()
    smsgame_slow: PaceOverrides = PaceOverrides()

    def dollars(self, sent: int, received: int) -> float:
        return sent * self.smsgame_segment_price + received * self.smsgame_inbound_price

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
    """All that a server needs. `load` and `made_up` give the chosen carrier's subclass."""

    smsgame_public_url: BaseUrl | None = None
    smsgame_host: str | None = None
    port: Annotated[int, Field(gt=0, lt=65536)] = 8000
    smsgame_countries: Annotated[frozenset[str], NoDecode, BeforeValidator(parse_countries)] = (
        frozenset()
    )
    smsgame_segments_per_second: PositiveFloat = 1
    smsgame_metrics_token: SecretStr | None = None
    smsgame_operator: str | None = None
    smsgame_contact: str | None = None

    @property
    def number(self) -> str:
        """The one that players text."""
        raise NotImplementedError

    @property
    def host(self) -> str:
        return self.smsgame_host or ("0.0.0.0" if self.smsgame_public_url else "127.0.0.1")

    def countries(self) -> frozenset[str]:
        """The number's own country, and any that were added. The US includes its territories."""
        own = home_country(self.number)
        home = _US_AND_TERRITORIES if own in _US_AND_TERRITORIES else {own}
        return self.smsgame_countries | home


class TwilioSettings(Settings):
    twilio_account_sid: Annotated[str, BeforeValidator(parse_credential)]
    twilio_auth_token: Annotated[SecretStr, BeforeValidator(parse_credential)]
    twilio_phone_number: Annotated[str, AfterValidator(e164)]
    twilio_messaging_service_sid: Annotated[str, BeforeValidator(parse_credential)] | None = None
    twilio_api_url: BaseUrl | None = None
    smsgame_public_url: BaseUrl

    @property
    def number(self) -> str:
        return self.twilio_phone_number


class AndroidSettings(Settings):
    android_gateway_url: Annotated[str, AfterValidator(parse_gateway_url)]
    android_gateway_user: str
    android_gateway_password: SecretStr
    android_gateway_number: Annotated[str, AfterValidator(e164)]

    @property
    def number(self) -> str:
        return self.android_gateway_number


def setting_names() -> set[str]:
    """Every variable that `Settings` reads."""
    names = set()
    for name, field in (TwilioSettings.model_fields | AndroidSettings.model_fields).items():
        if field.annotation is PaceOverrides:
            names |= {f"{name}__{limit}".upper() for limit in PaceOverrides.model_fields}
        else:
            names.add(name.upper())
    return names
