"""Whether a text is beyond doubt meant for the game, and not for whoever owns the phone."""

from smsgame.conversation.intents import Change, Enter, Intent, Look, NewSetting, Unsure, Way
from smsgame.reading import noise
from smsgame.reading.codes import find_code
from smsgame.reading.words import Verb

_WAYS = (Verb.NEW, Verb.SOLO)
_COMMANDS = {verb.value for verb in Verb}
_LONGEST_COMMAND = 4  # words


def asks_to_play(body: str, intent: Intent) -> bool:
    """As "NEW Ann" and "join maple42" do, and "New York" and "Join zoom 12" do not."""
    entry, words = _meant(intent), noise.words_of(noise.tidy(body))
    if not (isinstance(entry, Enter) and words):
        return False
    if entry.way is Way.JOIN:
        has_our_code = find_code(entry.code or "") is not None
        return Verb.JOIN in words and (has_our_code or len(words) == 1)
    shouted = body.lstrip().startswith(words[0].upper())
    return words[0] in _WAYS and (shouted or len(words) == 1 or _is_solo(entry, words))


def commands(body: str, intent: Intent) -> bool:
    """Enough from someone who has played before, and may have been told to send it."""
    words = noise.words_of(noise.tidy(body))
    if not isinstance(intent, Enter | Look | NewSetting | Change):
        return False
    return body.strip() == "?" or (0 < len(words) <= _LONGEST_COMMAND and words[0] in _COMMANDS)


def opts_in(body: str) -> bool:
    """Carriers take YES for START too, but here it is far more often just yes."""
    return noise.words_of(noise.tidy(body))[:1] != ["yes"]


def _meant(intent: Intent) -> Intent:
    return intent.intent if isinstance(intent, Unsure) else intent


def _is_solo(entry: Enter, words: list[str]) -> bool:
    return entry.way is Way.SOLO and words[0] == Verb.SOLO and len(words) == 2 and bool(entry.name)
