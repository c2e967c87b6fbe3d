"""Questions, confirmations and refusals."""

from engine.cards import Back, Card, Kind
from engine.moves import Reason
from smsgame.conversation.drafts import Action
from smsgame.conversation.intents import Way
from smsgame.conversation.messages.base import Fact, Message, Seat, Words
from smsgame.table.commands import Order
from smsgame.table.options import Guard


class Planned(Message):
    move: Message


class PlanUndone(Message): ...


class Undone(Message): ...


class Passed(Message): ...


class NothingToConfirm(Message): ...


class ConfirmMove(Message):
    move: Message


class ConfirmDropPlan(Message): ...


class ConfirmEntry(Message): ...


class ConfirmOpening(Message):
    way: Way


class ConfirmOrder(Message):
    order: Order


class ConfirmKick(Message):
    who: Seat


class ConfirmNudge(Message): ...


class ConfirmSuspect(Message):
    suspect: Card


class ConfirmOptOut(Message): ...


class ConfirmGuard(Message):
    guard: Guard


class ConfirmQuiet(Message):
    hours: Message | None


class ConfirmZone(Message):
    zone: str


class ConfirmOptions(Message):
    options: Words


class ModeChoice(Message):
    bad: bool


class QuickChoice(Message):
    on: bool


class SleuthChoice(Message):
    on: bool


class ConfirmAccusation(Message):
    suspect: Card
    facts: tuple[Fact, ...]


class MayBeStale(Message): ...


class ConfirmName(Message):
    name: str


class ConfirmLeave(Message):
    dealt: bool


class ConfirmForget(Message): ...


class ConfirmPlay(Message):
    play: Message
    block: bool


class ConfirmGuess(Message):
    suspect: Card
    facts: tuple[Fact, ...]


class ConfirmContradiction(Message):
    suspect: Card


class ConfirmLosingKiller(Message):
    move: Message
    killer: Card


class ConfirmNoWinner(Message):
    move: Message


class NotTaken(Message):
    order: Order


class WhichAction(Message):
    card: Card | None
    options: Words


class WhichTarget(Message):
    action: Action
    options: Words


class WhichSpot(Message):
    options: Words


class WhichBack(Message):
    action: Action
    target: Seat
    options: Words


class WhichToGive(Message):
    target: Seat
    back: Back
    options: Words


class WhichToLeave(Message):
    spot: int
    options: Words


class WhichCard(Message):
    action: Action
    options: Words


class WhichClue(Message):
    back: Back
    suspect: Card
    options: Words


class CluesClear(Message):
    suspect: Card


class OrUndo(Message): ...


class ActionRefused(Message):
    reason: Reason
    card: Kind


class CardRefused(Message):
    reason: Reason
    card: Card


class TargetRefused(Message):
    target: Seat


class BackRefused(Message):
    target: Seat
    back: Back


class MoveRefused(Message):
    reason: Reason


class NoSuchCard(Message): ...


class SpotIsNot(Message):
    spot: int | None
    back: Back


class CannotSolve(Message): ...


class CannotPass(Message): ...


class TooLate(Message):
    your_turn: bool
    may_plan: bool


class NoMenu(Message): ...


class NewMenu(Message): ...


class WhichLine(Message): ...


class NoSuchLine(Message):
    number: int


class NeedTheWord(Message):
    verdict: bool


class NotUnderstood(Message): ...


class OnlyText(Message): ...


class WhatToSend(Message):
    has_menu: bool


class SpotChanged(Message):
    spot: int


class SilentPlans(Message): ...


class NudgeSent(Message):
    who: Seat


class SuspectSet(Message):
    suspect: Card
