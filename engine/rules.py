"""The state machine.

    TURN --play--> WINDOW --Timeout--> the play is carried out ----------> next TURN
      |              |  \\--Timeout, on a Good Cop solve--> VERDICT --wrong--^   or OVER
      |              \\--Block--> next TURN                    \\--right, or all agree--> OVER
      \\--Discard--> next TURN

`apply` returns a new state and never changes the old one. Chance comes from the seed and the step
number alone, so the same inputs always replay the same game.
"""

from msgspec.structs import replace

from engine.attempts import tried_after
from engine.cards import Card, Cards, Kind, first_of
from engine.dealing import MIN_PLAYERS
from engine.events import (
    Accused,
    Blocked,
    Discarded,
    Ending,
    Event,
    Looked,
    Outcome,
    Refuted,
    Report,
    Searched,
    Stole,
    Swapped,
    WentCold,
)
from engine.legal import objection
from engine.moves import (
    Abandon,
    Agree,
    Announcement,
    Ask,
    Block,
    Coop,
    Discard,
    Doubt,
    IllegalMoveError,
    Move,
    Play,
    Reason,
    Search,
    Solve,
    Steal,
    Swap,
    Timeout,
)
from engine.notebook import DISCARDS, at_spot
from engine.state import State
from engine.tabletop import BOX, Tabletop
from engine.view import Mode, Phase

MAX_TURNS = 300

Step = tuple[State, list[Report[Event]]]


def apply(state: State, seat: int, move: Move) -> Step:
    """Make one move, or raise `IllegalMoveError`. `Timeout` and `Abandon` ignore the seat."""
    _check(state, seat, move)
    match move:
        case Steal() | Swap() | Search() | Ask() | Coop() | Solve():
            return replace(state, phase=Phase.WINDOW, pending=move, step=state.step + 1), []
        case Discard(card):
            return _discard(state, card)
        case Block():
            return _block(state, seat)
        case Timeout() if state.phase is Phase.WINDOW:
            return _carry_out(state)
        case Timeout() | Doubt():
            return _show_the_truth(state)
        case Agree():
            return _agree(state, seat)
        case Abandon():
            return _close(state, Ending.ABANDONED), []


def _check(state: State, seat: int, move: Move) -> None:
    if isinstance(move, Timeout):
        reason = None if state.pending else Reason.NOT_NOW
    elif isinstance(move, Abandon):
        reason = Reason.NOT_NOW if state.outcome else None
    else:
        reason = objection(state.view(seat), move)
    if reason:
        raise IllegalMoveError(reason)


def _discard(state: State, card: Card) -> Step:
    cards, seat = Tabletop(state), state.mover
    cards.tell(Discarded(seat, card.back), (seat,), card=card)
    cards.move(card, seat, DISCARDS, (seat,))
    cards.draw(seat)
    return _end_turn(state, cards)


def _block(state: State, blocker: int) -> Step:
    cards, seat, play = Tabletop(state), state.mover, state.pending
    block = first_of(Kind.BLOCK, state.hands[blocker])
    assert play is not None
    assert block is not None
    blocked = Blocked(blocker, Announcement.of(seat, play))
    if isinstance(play, Solve) and state.mode is Mode.BAD_COP:
        cards.tell(blocked, (seat, blocker), seized=play.card)
        cards.move(play.card, seat, blocker, (seat, blocker))
    else:
        cards.tell(blocked)
    if not isinstance(play, Solve):
        cards.move(_card_played(state, play), seat, DISCARDS, cards.seats)
    cards.move(block, blocker, BOX if state.quick else DISCARDS, cards.seats)
    cards.draw(blocker)
    if not isinstance(play, Solve):
        cards.draw(seat)
    return _end_turn(state, cards)


def _carry_out(state: State) -> Step:
    cards, seat, play = Tabletop(state), state.mover, state.pending
    assert play is not None
    if isinstance(play, Solve):
        return _accuse(state, play)
    # Laid face up first, so that no one mistakes it for a card that changes hands.
    cards.move(_card_played(state, play), seat, DISCARDS, cards.seats)
    match play:
        case Steal(target, back):
            took = cards.pick(target, back)
            cards.tell(Stole(seat, target, back), (seat, target), took=took)
            cards.move(took, target, seat, (seat, target))
            if not cards.at[target]:
                cards.tell(WentCold(target))
        case Swap(target, back, gave):
            took = cards.pick(target, back)
            cards.tell(Swapped(seat, target, back, gave.back), (seat, target), took=took, gave=gave)
            cards.exchange(gave, seat, took, target, (seat, target))
        case Search(spot, gave):
            took = state.scene[spot - 1]
            cards.tell(Searched(seat, spot, took.back, gave.back), (seat,), took=took, gave=gave)
            cards.exchange(gave, seat, took, at_spot(spot), (seat,))
        case Ask(target):
            _look(state, cards, target, [target])
        case Coop():
            _look(state, cards, None, [rival for rival in state.in_play if rival != seat])
    cards.draw(seat)
    return _end_turn(state, cards)


def _card_played(state: State, play: Play) -> Card:
    """Of two cards of the kind, the one held longer, unless that one is being handed over."""
    hand = list(state.hands[state.mover])
    if isinstance(play, Swap | Search):
        hand.remove(play.card)
    card = first_of(play.kind, hand)
    assert card is not None
    return card


def _look(state: State, cards: Tabletop, target: int | None, owners: list[int]) -> None:
    hands = tuple((owner, tuple(sorted(state.hands[owner]))) for owner in owners)
    cards.tell(Looked(state.mover, target), (state.mover,), hands=hands)
    for owner in owners:
        cards.show_hand(owner, (state.mover,))


def _accuse(state: State, solve: Solve) -> Step:
    seat = state.mover
    if state.mode is Mode.BAD_COP:
        clues = state.puzzle.frame(solve.card, state.hands[seat])
        return _close(state, Ending.SOLVED, solve.card, clues), []
    accused = Report(Accused(seat, solve.card, solve.clues))
    return replace(state, phase=Phase.VERDICT, step=state.step + 1), [accused]


def _agree(state: State, seat: int) -> Step:
    assert isinstance(state.pending, Solve)
    agreed = (*state.agreed, seat)
    if len(agreed) == len(state.in_play) - 1:
        return _close(state, Ending.AGREED, state.pending.card), []
    return replace(state, agreed=agreed, step=state.step + 1), []


def _show_the_truth(state: State) -> Step:
    seat, solve = state.mover, state.pending
    assert isinstance(solve, Solve)
    if solve.clues == state.truth and (solve.card,) == state.puzzle.fitting(state.truth):
        return _close(state, Ending.SOLVED, solve.card), []
    cards = Tabletop(state)
    cards.tell(Refuted(seat, state.truth, tuple(sorted(state.hands[seat]))))
    for witness in cards.seats:
        cards.learn(witness, state.truth, quietly=True)
    cards.show_hand(seat, cards.seats)
    cards.shuffle_into_locker(seat)
    return _end_turn(state, cards)


def _end_turn(before: State, cards: Tabletop) -> Step:
    in_play = [seat for seat in cards.seats if cards.at[seat]]
    tried = before.tried
    if before.mode is Mode.GOOD_COP:
        for report in cards.reports:
            tried = tried_after(tried, report.public)
    state = cards.gather(
        mover=next((seat for seat in in_play if seat > before.mover), in_play[0]),
        phase=Phase.TURN,
        pending=None,
        agreed=(),
        turns_played=before.turns_played + 1,
        tried=tried,
    )
    if len(in_play) < MIN_PLAYERS:
        state = _close(state, Ending.TOO_FEW)
    elif state.turns_played >= MAX_TURNS:
        state = _close(state, Ending.TOO_LONG)
    return state, cards.reports


def _close(state: State, ending: Ending, accused: Card | None = None, clues: Cards = ()) -> State:
    """End the game. An accusation that stands wins it for the mover, and counts as a turn."""
    killer = state.puzzle.fitting(state.truth)[0] if state.truth else None
    winner = state.mover if accused else None
    return replace(
        state,
        phase=Phase.OVER,
        pending=None,
        step=state.step + 1,
        turns_played=state.turns_played + bool(accused),
        outcome=Outcome(ending, winner, accused, killer, clues or state.truth),
    )
