"""The one place where a carrier is chosen. The other's libraries are never loaded."""

from smsgame.carriers.kit import Kit
from smsgame.settings import AndroidSettings, Settings, TwilioSettings


def kit_for(settings: Settings) -> Kit:
    if isinstance(settings, AndroidSettings):
        from smsgame.carriers.android.kit import AndroidKit

        return AndroidKit(settings)
    from smsgame.carriers.twilio.kit import TwilioKit

    assert isinstance(settings, TwilioSettings)
    return TwilioKit(settings)
