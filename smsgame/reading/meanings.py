"""From a label to its intent, by finding the name, time, place or option that it calls for."""

from smsgame.conversation.intents import (
    Change,
    Doubtful,
    Enter,
    Forget,
    Gist,
    Intent,
    Look,
    No,
    Noncommittal,
    Nudge,
    OptIn,
    OptOut,
    Page,
    Rename,
    SetGuard,
    SetOptions,
    SetQuiet,
    Setting,
    SetZone,
    Unclear,
    Unsure,
    Way,
    Yes,
)
from smsgame.conversation.situation import Situation
from smsgame.reading import entries, features, in_play, lookups, opting_out, options
from smsgame.reading.hours import is_plainly_the_night, quiet_in
from smsgame.reading.labels import Label
from smsgame.reading.model import shipped
from smsgame.reading.names import key_of
from smsgame.reading.utterance import Utterance
from smsgame.reading.vocabulary import Rival
from smsgame.reading.words import HEDGES, JUST_NO, NEGATIONS, Verb, word_set
from smsgame.reading.zones import whereabouts, zone_named
from smsgame.table.commands import Kick, Order
from smsgame.table.options import Guard

_PAGES = {Label(page): page for page in Page} | {Label.BACK: Page.HAND}
_WAYS = {Label(way): way for way in Way}
_ORDERS = {
    Label.DEAL: Order.DEAL,
    Label.BOT: Order.ADD_BOT,
    Label.AWAY: Order.AWAY,
    Label.PAUSE: Order.PAUSE,
    Label.RESUME: Order.RESUME,
}
_SETTLED: dict[Label, Doubtful] = {
    Label.FORGET: Forget(),
    Label.LEAVE: Order.LEAVE,
    Label.NUDGE: Nudge(),
    Label.QUIET_OFF: SetQuiet(None),
    **{Label(f"guard_{guard}"): SetGuard(guard) for guard in Guard},
}
_OF_CLOCKS = word_set("time times zone timezone clock tz hours")
_RESERVATIONS = HEDGES | word_set("no nah nope but wait")
_NOT_NOW = HEDGES | word_set("no later when soon")
_OF_ONESELF = word_set("i im ive me my we were moved live living based set change switch use zone")
_AROUND_A_PLACE = word_set("i im am in live now btw")
_THE_LAST_THING = word_set("that it this plan move premove undo said mind nevermind nvm")
_OKAY = ((), ("ok",), ("okay",), ("k",))  # or a thumb, which may only mean "I see"


def intent_of(label: Label, said: Utterance, situation: Situation, *, sure: bool) -> Intent | None:
    """None if the text lacks the parts that its label calls for."""
    briefing = situation.briefing
    match label:
        case _ if label in _PAGES:
            return lookups.look(_PAGES[label], said)
        case _ if label in _SETTLED:
            denied = label is Label.NUDGE and said.says(_NOT_NOW)
            return _act_or_ask(_SETTLED[label], sure and not denied)
        case _ if label in _ORDERS:
            return _act_or_ask(_ORDERS[label], sure and not (said.asked or said.says(_NOT_NOW)))
        case _ if label in _WAYS:  # from a seat, it would end a game
            name = None if situation.name else shipped().name_in(said)
            entry = entries.entry(_WAYS[label], said, name)
            return _act_or_ask(entry, sure and briefing is None and not said.says(_NOT_NOW))
        case Label.STOP:
            return _act_or_ask(OptOut(), sure and opting_out.is_plain(said, situation))
        case Label.START:
            return OptIn() if sure else Unclear(Gist.PLAYING)
        case Label.YES:
            return _yes(said, situation, sure=sure)
        case Label.ACCEPT:
            return _act_or_ask(Enter(Way.AGAIN), sure and not said.says(_RESERVATIONS))
        case Label.ADMIT if briefing and briefing.latecomer:
            by_name = said.words[:2] == ("let", key_of(briefing.latecomer[0]))
            return _yes(said, situation, sure=sure or by_name)
        case Label.REFUSE:
            return No(firm=False)  # a firm one would drop their plan
        case Label.NO:
            return _no(said, situation, sure=sure)
        case Label.NAME:
            name = shipped().name_in(said)
            return Unsure(Rename(name)) if name else Change(Setting.NAME) if sure else None
        case Label.QUIET if quiet := quiet_in(said.text, situation.hours.quiet):
            return _act_or_ask(SetQuiet(quiet), sure and is_plainly_the_night(quiet, said.text))
        case Label.ZONE if len(said.words) > 2 and not said.says(_OF_ONESELF | _OF_CLOCKS):
            return None  # "come on England"
        case Label.ZONE if zone := _zone(said, sure=sure):
            return zone
        case Label.QUIET if opting_out.refuses_texts(said):  # never to be met with silence
            return Change(Setting.QUIET)
        case Label.QUIET | Label.ZONE:
            return Change(Setting(label)) if sure else None
        case Label.OPTION:
            wanted = options.asked_for(said)
            sure = sure and not (said.asked or options.clash(said))
            return Look(Page.HELP) if wanted == SetOptions() else _act_or_ask(wanted, sure)
        case Label.KICK if briefing:
            seats = [it.seat for it in said.all(Rival) if it.seat != briefing.seat]
            seats = seats or (briefing.bots[-1:] if said.has(Verb.BOT) else [])
            return Unsure(Kick(seats[0])) if len(seats) == 1 else Unclear(Gist.KICKING)
    return in_play.read(label, said, situation, sure=sure)


def _yes(said: Utterance, situation: Situation, *, sure: bool) -> Intent | None:
    if said.words in _OKAY:
        return Yes(firm=False) if situation.question else None
    reserved = said.asked or (said.says(_RESERVATIONS) and said.words[-2:] != ("why", "not"))
    if reserved:
        return Noncommittal()
    if sure:
        return Yes()
    # "Go on then" is as often small talk, but straight after our question it is as good as "OK".
    model = shipped()
    is_taught = model.usage[Label.YES].has_clause(features.wording(said, model.common))
    return Yes(firm=False) if is_taught and situation.question else Noncommittal()


def _no(said: Utterance, situation: Situation, *, sure: bool) -> Intent | None:
    undoes = sure and not said.asked and said.says(_THE_LAST_THING)  # not "oh no"
    briefing = situation.briefing
    turns_a_guest_away = briefing and briefing.latecomer and not (undoes or situation.question)
    return None if turns_a_guest_away and not said.says(NEGATIONS | JUST_NO) else No(firm=undoes)


def _act_or_ask(intent: Doubtful, sure: bool) -> Intent:
    return intent if sure else Unsure(intent)


def _is_about_their_clock(said: Utterance) -> bool:
    """Or says where they are, and nothing else at all."""
    place = [word for word in said.words if word not in _AROUND_A_PLACE]
    says_only_where = said.words[0] in ("i", "im") and zone_named(place) is not None
    return says_only_where or (said.says(_OF_CLOCKS) and said.says(_OF_ONESELF))


def _zone(said: Utterance, *, sure: bool) -> Intent | None:
    if said.says(("utc", "gmt")) and said.names(int):
        return None  # an offset says nothing of daylight saving
    found = whereabouts(said.words, shipped().common)
    if found is None:
        return None
    return _act_or_ask(
        SetZone(found.zone), sure and not found.loose and _is_about_their_clock(said)
    )
