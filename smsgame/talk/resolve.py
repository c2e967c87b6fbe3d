"""A `Draft` to a move: filter the legal moves, and ask about the first part that is still open."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.advice import Risk, certain_solve, risk
from engine.cards import BACKS, CLUES_BY_BACK, Card
from engine.legal import objection_on_turn, turn_moves
from engine.moves import Ask, Coop, Discard, Reason, Search, Solve, Steal, Swap, TurnMove
from engine.view import View
from smsgame.table.commands import MakeMove
from smsgame.talk.intents import Action, Awaits, Draft, Follow, Question, Reply, Slot, asking
from smsgame.talk.voice import Voice, say, sentence, series

_ACTION_OF: dict[type[TurnMove], Action] = {
    Steal: Action.STEAL,
    Swap: Action.SWAP,
    Search: Action.SEARCH,
    Ask: Action.ASK,
    Coop: Action.COOP,
    Solve: Action.SOLVE,
    Discard: Action.DISCARD,
}
_FIELD = {
    Slot.ACTION: "actions",
    Slot.TARGET: "targets",
    Slot.SPOT: "spots",
    Slot.BACK: "backs",
    Slot.CARD: "cards",
}
_VALUE: dict[Slot, Callable[[TurnMove, View], Any]] = {
    Slot.ACTION: lambda move, _: _ACTION_OF[type(move)],
    Slot.TARGET: lambda move, _: getattr(move, "target", None),
    Slot.SPOT: lambda move, _: getattr(move, "spot", None),
    Slot.BACK: lambda move, view: (
        view.scene[move.spot - 1] if isinstance(move, Search) else getattr(move, "back", None)
    ),
    Slot.CARD: lambda move, _: getattr(move, "card", None),
}


def resolve(draft: Draft, voice: Voice, *, confirm: bool, lead: str = "") -> MakeMove | Reply:
    """With `confirm`, a move that comes out whole is asked about instead of made."""
    view = voice.view
    moves = turn_moves(view)
    for slot, field in _FIELD.items():
        if wanted := getattr(draft, field):
            value_of = _VALUE[slot]
            fitting = [move for move in moves if value_of(move, view) in (None, *wanted)]
            if not fitting:
                return _refuse(draft, slot, moves, voice)
            moves = fitting
            confirm |= slot is not Slot.CARD and len(wanted) > 1  # we would be choosing for them
    solve = certain_solve(view)
    if solve and draft.actions == (Action.SOLVE,) and not draft.cards:
        moves = [Solve(solve.card)]
    for slot in _FIELD:
        if len(moves) > 1 and len(options := _options(slot, moves, voice)) > 1:
            return _ask(draft, slot, moves[0], options, voice, lead)
    move = moves[0]
    if isinstance(move, Solve) and voice.good_cop:
        stated = {clue.back: clue for clue in (*view.notebook.clues, *draft.clues)}
        for back, clues in CLUES_BY_BACK.items():
            if back not in stated:
                return _ask_for_a_guess(replace(draft, cards=(move.card,)), clues, voice, lead)
        move = Solve(move.card, tuple(stated[back] for back in CLUES_BY_BACK))
    if danger := risk(view, move):
        return asking(MakeMove(move), _join(lead, _warning(danger, move, voice)))
    if confirm:
        return asking(MakeMove(move), _join(lead, say.did_you_mean(voice.move(move))))
    return MakeMove(move)


def refusal(reason: Reason, move: TurnMove, voice: Voice) -> str:
    view, target = voice.view, getattr(move, "target", voice.view.seat)
    card = getattr(move, "card", None)
    return sentence(
        say.illegal(
            reason,
            action=say.card_names.get(getattr(move, "kind", None), ""),
            card=voice.card(card) if card else "",
            target=voice.who(target),
            is_self=target == view.seat,
            back=getattr(move, "back", ""),
        ).strip()
    )


def _options(slot: Slot, moves: list[TurnMove], voice: Voice) -> dict[str, Any]:
    """Each value still possible, by its label. Two cards of one kind count as one."""
    view = voice.view
    values = list(dict.fromkeys(_VALUE[slot](move, view) for move in moves))
    if len(values) == 1:
        return {"": values[0]}
    match slot:
        case Slot.ACTION:
            return {say.action_names[action]: action for action in values}
        case Slot.TARGET:
            return {voice.who(seat): seat for seat in values}
        case Slot.SPOT:
            return {f"{spot} {view.scene[spot - 1]}": spot for spot in values}
        case Slot.BACK:
            return {str(back): back for back in BACKS if back in values}
    return {voice.card(card): card for card in reversed(values)}


def _ask(
    draft: Draft, slot: Slot, example: TurnMove, options: dict[str, Any], voice: Voice, lead: str
) -> Reply:
    view = voice.view
    # Whatever came before this part has one possible value, so an answer cannot reopen it.
    earlier = list(_FIELD)[: list(_FIELD).index(slot)]
    settled = {s: value for s in earlier if (value := _VALUE[s](example, view)) is not None}
    draft = replace(draft, asking=slot, **{_FIELD[s]: (value,) for s, value in settled.items()})
    numbered = {
        value if slot is Slot.SPOT else n: (label, value)
        for n, (label, value) in enumerate(options.items(), 1)
    }
    choices = {n: replace(draft, **{_FIELD[slot]: (value,)}) for n, (_, value) in numbered.items()}
    labels = [label if slot is Slot.SPOT else f"{n} {label}" for n, (label, _) in numbered.items()]
    target = settled.get(Slot.TARGET)
    text = say.which(
        slot,
        settled.get(Slot.ACTION),
        "" if target is None else voice.whose(target),
        settled.get(Slot.BACK),
        settled.get(Slot.SPOT),
        voice.card(draft.cards[0]) if len(draft.cards) == 1 else "",
    ).strip()
    text = f"{text} {', '.join(labels)}"
    return Reply(_join(lead, text), question=Question(draft, text, Awaits.PART, choices))


def _ask_for_a_guess(draft: Draft, clues: tuple[Card, ...], voice: Voice, lead: str) -> Reply:
    suspect = draft.cards[0]
    fitting = [clue for clue in clues if suspect in voice.view.puzzle.fitting((clue,))]
    draft = replace(draft, actions=(Action.SOLVE,), asking=Slot.CLUE)
    choices = {n: replace(draft, clues=(*draft.clues, c)) for n, c in enumerate(fitting, 1)}
    labels = ", ".join(f"{n} {voice.case.clues[clue]}" for n, clue in enumerate(fitting, 1))
    text = say.guess_clue(clues[0].back, voice.card(suspect), labels)
    if suspect not in voice.view.suspects_left():
        lead = _join(lead, say.notes_clear(voice.card(suspect)))
    return Reply(_join(lead, text), question=Question(draft, text, Awaits.PART, choices))


def _refuse(draft: Draft, slot: Slot, still_legal: list[TurnMove], voice: Voice) -> Reply:
    """Say why no legal move has this part, and ask for the part again."""
    view = voice.view
    if slot is Slot.ACTION:
        return Reply(_cannot(draft, voice), Follow.EVERYTHING)
    example, wanted = still_legal[0], getattr(draft, _FIELD[slot])[0]
    if slot is Slot.BACK and isinstance(example, Search):
        why = say.spot_is_not(example.spot if draft.spots else None, wanted)
    else:
        if slot is Slot.CARD:
            wanted = next((card for card in draft.cards if card in view.hand), wanted)
        attempt = replace(example, **{slot.value: wanted})
        why = refusal(objection_on_turn(view, attempt) or Reason.CARD_NOT_HELD, attempt, voice)
        if slot is Slot.CARD and wanted not in view.hand and len(draft.cards) > 1:
            why = say.no_such_card()
    reply = resolve(replace(draft, **{_FIELD[slot]: ()}), voice, confirm=True, lead=why)
    assert isinstance(reply, Reply)
    return reply


def _cannot(draft: Draft, voice: Voice) -> str:
    """Why an action is closed to this hand altogether."""
    view = voice.view
    rival, card = view.rivals[0], (*draft.cards, *view.hand)[0]
    if draft.actions[0] is Action.SOLVE and not draft.cards:
        return str(say.cannot_solve(voice.good_cop))
    attempts: dict[Action, TurnMove] = {
        Action.STEAL: Steal(rival, view.backs[rival][0]),
        Action.SWAP: Swap(rival, view.backs[rival][0], card),
        Action.SEARCH: Search(1, card),
        Action.ASK: Ask(rival),
        Action.COOP: Coop(),
        Action.SOLVE: Solve(card),
    }
    attempt = attempts[draft.actions[0]]
    return refusal(objection_on_turn(view, attempt) or Reason.NO_ACTION_CARD, attempt, voice)


def _warning(danger: Risk, move: TurnMove, voice: Voice) -> str:
    card = getattr(move, "card", None)
    return str(
        say.warning(
            danger,
            sentence(voice.move(move)),
            voice.card(card) if card else "",
            series(voice.case.clues[clue] for clue in getattr(move, "clues", ())),
        ).strip()
    )


def _join(lead: str, text: str) -> str:
    return f"{lead} {text}" if lead else text
