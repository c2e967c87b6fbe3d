"""Answers that change nothing: HAND, TABLE, NOTES, SUSPECTS, LOG, RULES and `?`."""

from engine.advice import best_frame, frame_held
from engine.cards import CLUES, SUSPECTS, Card, Kind
from engine.case import Case
from smsgame.table.briefing import Stage
from smsgame.talk import news, status
from smsgame.talk.fit import MAX_SEGMENTS
from smsgame.talk.gsm import segments
from smsgame.talk.intents import Follow, Look, Reply
from smsgame.talk.voice import Voice, say, sentence, series
from smsgame.talk.words import Verb

_LOG_SEGMENTS = MAX_SEGMENTS - 1
_CARD_FOR = {
    Verb.STEAL: Kind.FOUL_PLAY,
    Verb.SWAP: Kind.FAIR_PLAY,
    Verb.SEARCH: Kind.CRIME_SCENE,
    Verb.ASK: Kind.INTERROGATE,
}


def look_up(look: Look, voice: Voice | None, case: Case) -> Reply:
    """`voice` is None for a phone with no game."""
    if look.verb is Verb.RULES:
        return Reply(_rules(look.topic, case, voice.good_cop if voice else True), Follow.NOTHING)
    if look.verb is Verb.SUSPECTS:
        return Reply(_suspects(look.topic, voice, case), Follow.NOTHING)
    if look.verb is Verb.HELP:
        return Reply(what_works(voice), Follow.NOTHING)
    if voice is None:
        return Reply(say.no_game())
    if voice.briefing.view is None:
        return Reply(say.not_dealt(), Follow.STATUS)
    if look.verb is Verb.HAND:
        return Reply(follow=Follow.HAND)
    answer = {Verb.TABLE: _table, Verb.NOTES: _notes, Verb.LOG: _log}[look.verb]
    return Reply(answer(voice), Follow.NOTHING)


def what_works(voice: Voice | None) -> str:
    if voice is None:
        return str(say.welcome())
    briefing = voice.briefing
    if briefing.stage is Stage.LOBBY:
        return f"{status.waiting_for(voice)}\n{say.help_lobby(briefing.host == briefing.seat)}"
    view = voice.view
    kinds = [kind for kind in Kind if view.holds(kind)]
    moves = say.help_moves(kinds, voice.who(view.rivals[0]), len(briefing.menu))
    return f"{status.waiting_for(voice)}\n{moves}\n{say.help_any_time()}"


def _table(voice: Voice) -> str:
    view, briefing = voice.view, voice.briefing
    lines = [
        say.table_seat(
            sentence(voice.who(seat)),
            voice.backs(backs),
            seat in briefing.bots,
            seat in briefing.away,
        )
        for seat, backs in enumerate(view.backs)
    ]
    lines.append(say.table_scene(view.scene, view.locker_size, view.discards_size))
    return "\n".join([*lines, status.waiting_for(voice)])


def _notes(voice: Voice) -> str:
    view, case = voice.view, voice.case
    if voice.good_cop:
        wanted = list(view.suspects_left())
        lines = [sentence(say.note_clue(c.back, case.clues[c])) for c in view.notebook.clues]
        lines.append(say.note_suspects(voice.suspects(wanted), len(wanted), case.culprit))
    else:
        suspect, held = best_frame(view)
        have = {card.back for card in held}
        wanted = [c for c in (suspect, *_true_of(case, suspect)) if c.back not in have]
        lines = [say.note_frame(voice.card(suspect), voice.cards(held), voice.cards(wanted))]
    places = [
        (
            voice.card(card),
            say.in_your_hand if card in view.hand else status.whereabouts(voice, card),
        )
        for card in wanted
    ]
    lines.append(say.note_places([(name, place) for name, place in places if place]))
    return "\n".join([*lines, status.need(voice)])


def _suspects(topic: object, voice: Voice | None, case: Case) -> str:
    if isinstance(topic, Card):
        return _about(topic, case)
    names = [case.names[suspect] for suspect in SUSPECTS]
    if voice is None or voice.briefing.view is None:
        return str(say.line_up(series(names), "", names[0]))
    if not voice.good_cop:
        counts = [(case.names[s], len(frame_held(voice.view, s))) for s in SUSPECTS]
        return str(say.frames(sorted(counts, key=lambda count: -count[1]), names[0]))
    left = voice.view.suspects_left()
    cleared = voice.suspects(suspect for suspect in SUSPECTS if suspect not in left)
    return str(say.line_up(voice.suspects(left), cleared, case.names[left[0]]))


def _about(card: Card, case: Case) -> str:
    if card.kind is Kind.SUSPECT:
        return str(
            say.dossier(case.names[card], series(case.clues[c] for c in _true_of(case, card)))
        )
    suspects = series(case.names[suspect] for suspect in case.puzzle.fitting((card,)))
    return sentence(say.clue_fits(card.back, case.clues[card], suspects))


def _true_of(case: Case, suspect: Card) -> list[Card]:
    return [clue for clue in CLUES if suspect in case.puzzle.fitting((clue,))]


def _log(voice: Voice) -> str:
    kept: list[str] = []
    for line in reversed(news.lines(voice, voice.briefing.history)):
        forms = (form for form in (line.text, line.short, line.last_resort) if form)
        fitting = (f for f in forms if segments(say.log(" ".join([f, *kept]))) <= _LOG_SEGMENTS)
        if (form := next(fitting, None)) is None:
            break
        kept.insert(0, form)
    return str(say.log(" ".join(kept)))


def _rules(topic: Verb | Kind | Card | None, case: Case, good_cop: bool) -> str:
    if isinstance(topic, Card):
        return _about(topic, case)
    if isinstance(topic, Verb):
        topic = _CARD_FOR.get(topic, topic)
    return str(say.rule(topic, good_cop, case.culprit).strip() or say.rules(good_cop, case.culprit))
