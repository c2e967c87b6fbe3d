"""A player's settings: NAME, GUARD, QUIET and ZONE."""

from smsgame.conversation.intents import (
    Change,
    NewSetting,
    Rename,
    SetGuard,
    SetQuiet,
    Setting,
    SetZone,
    Unsure,
)
from smsgame.conversation.situation import Situation
from smsgame.reading.entries import reads_as_a_name
from smsgame.reading.hours import is_plainly_the_night, quiet_in
from smsgame.reading.names import as_name, key_of, name_pieces
from smsgame.reading.utterance import Utterance
from smsgame.reading.words import AROUND_A_NAME, NO_NAMES, POLITE, Verb, word_set
from smsgame.reading.zones import zone_named, zone_of_state
from smsgame.table.options import Guard

_SETTINGS = {Verb[setting.name]: setting for setting in Setting}
_GUARDS = {**{guard.value: guard for guard in Guard}, "off": Guard.AUTO, "none": Guard.AUTO}
_AMONG_HOURS = word_set("hours from to till til until am pm")
_TOWN_AND_STATE = 4  # words, with the command


def exactly(said: Utterance, situation: Situation) -> NewSetting | Change | Unsure | None:
    """The setting's word, and then its value or nothing."""
    first = said.tokens[0]
    setting = _SETTINGS.get(first.meaning) if isinstance(first.meaning, Verb) else None
    if setting is None:
        return None
    if POLITE.issuperset(said.words[1:]):
        return Change(setting)
    if found := None if said.asked else value(setting, said, situation, skip=1):
        if isinstance(found, Rename) and not reads_as_a_name(found.name, said):
            return Unsure(found)
        return found
    in_a_state = setting is Setting.ZONE and len(said.words) <= _TOWN_AND_STATE and not said.asked
    if in_a_state and (zone := zone_of_state(said.words[-1])):
        return Unsure(SetZone(zone))  # a town that we do not know there
    tries_a_value = len(said.words) == 2 or all(word.isdecimal() for word in said.words[1:])
    return Change(setting) if tries_a_value and not first.guessed else None


def value(
    setting: Setting, said: Utterance, situation: Situation, skip: int = 0
) -> NewSetting | Unsure | None:
    """The text as nothing but a value for this setting, after its first `skip` words."""
    words = [word for word in said.words[skip:] if word not in POLITE]
    match setting:
        case Setting.NAME:
            pieces = [p for p in name_pieces(said.text)[skip:] if key_of(p) not in POLITE]
            is_a_remark = any(key_of(piece) in AROUND_A_NAME | NO_NAMES for piece in pieces)
            name = None if is_a_remark else as_name(pieces)
            return Rename(name) if name else None
        case Setting.GUARD:
            guard = _GUARDS.get(" ".join(words))
            return SetGuard(guard) if guard else None
        case Setting.ZONE:
            zone = zone_named([word for word in words if word != "time"])
            return SetZone(zone) if zone else None
        case Setting.QUIET if words in (["off"], ["none"]):
            return SetQuiet(None)
        case Setting.QUIET:
            return _quiet(words, said, situation)


def _quiet(words: list[str], said: Utterance, situation: Situation) -> SetQuiet | Unsure | None:
    """The command gives both ends. "Quiet until 5pm" leaves one for us to make up."""
    only_hours = all(word[0].isdecimal() or word in _AMONG_HOURS for word in words)
    quiet = quiet_in(said.text, situation.hours.quiet) if only_hours else None
    if quiet is None:
        return None
    both_ends = sum(word[0].isdecimal() for word in words) > 1
    plain = both_ends or is_plainly_the_night(quiet, said.text)
    return SetQuiet(quiet) if plain else Unsure(SetQuiet(quiet))
