"""Settings, from the environment or `.env`."""

from smsgame.settings.loading import load, made_up
from smsgame.settings.models import (
    AndroidSettings,
    GameSettings,
    Settings,
    TwilioSettings,
    setting_names,
)

__all__ = [
    "AndroidSettings",
    "GameSettings",
    "Settings",
    "TwilioSettings",
    "load",
    "made_up",
    "setting_names",
]
