"""A text is right if it does what its meaning does, each sent to its own copy of a situation."""

import re
import sqlite3
from enum import StrEnum, auto
from functools import cache

from msgspec import Struct

from bench.reading.situations import PHONES, SITUATIONS
from smsgame.conversation.dialogue import Decision, decide
from smsgame.conversation.intents import Look, NewSetting, Nudge, SetOptions, Suspect
from smsgame.conversation.questions import Awaits, Question
from smsgame.conversation.situation import Situation
from smsgame.players import Player
from smsgame.reading.reader import read
from smsgame.service.inbound.receiving import situation_of
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.table.waits import Turn

CHAT = "CHAT"
_CODE = re.compile(r"cloud(\W?)82", re.IGNORECASE)  # stands for the open table's code
# In a meaning this is a colour and then a card. From a player it may be the card alone.
_RED_FOR_A_HERRING = re.compile(r"^(SWAP \w+ red) herring$")
_REQUESTS = Look | NewSetting | Nudge | SetOptions | Suspect


class Verdict(StrEnum):
    RIGHT = auto()
    CONFIRMED = auto()
    MISSED = auto()
    WRONG = auto()


class Effect(Struct, frozen=True):
    state: str
    question: tuple[object, Awaits] | None
    request: Decision | None  # it counts even if it is refused, or sets what was already so
    answered: bool

    def matches(self, other: "Effect") -> bool:
        mine, theirs = ((it.state, it.question, it.request) for it in (self, other))
        return mine == theirs


class Trial:
    """One situation, wound back before each text."""

    def __init__(self, name: str) -> None:
        stage = SITUATIONS[name]()
        self._offline, self._code, self._now = stage.offline, stage.code, stage.offline.now + 70
        database = self._offline.store.engine.raw_connection().driver_connection
        assert isinstance(database, sqlite3.Connection)
        self._database, self._saved = database, sqlite3.connect(":memory:")
        database.backup(self._saved)
        self._before = self.effect()

    def verdict(self, text: str, meanings: list[str]) -> tuple[Verdict, Effect]:
        got, before = self.effect(text), self._before
        commands = [_RED_FOR_A_HERRING.sub(r"\1 red herring", it) for it in meanings if it != CHAT]
        wanted = [*map(self.effect, commands)]
        acted = got.state != before.state or not isinstance(got.request, Look | None)
        idle = not acted and got.question in (None, before.question)
        if (CHAT in meanings and idle) or any(map(got.matches, wanted)):
            return Verdict.RIGHT, got
        if acted:
            return Verdict.WRONG, got
        asks = not idle and got.question is not None and got.question[1] is Awaits.SURE
        confirmed = asks and any(map(self.effect(text, "SURE").matches, wanted))
        return Verdict.CONFIRMED if confirmed else Verdict.MISSED, got

    def effect(self, *texts: str) -> Effect:
        offline, decision, answered = self._offline, None, False
        self._saved.backup(self._database)
        offline.now = self._now
        offline.service.runtime.chance.seed(1)
        for text in texts:
            text = _CODE.sub(rf"{self._code[:-2]}\g<1>{self._code[-2:]}", text)
            decision = self.decision(text)
            sent = offline.text(PHONES["Dana"], text)
            answered = any(it.phone == PHONES["Dana"] for it in sent)
        request = decision if isinstance(decision, _REQUESTS) else None
        state, question = self._state()
        asked = (question.about, question.awaits) if question else None
        return Effect(state, asked, request, answered)

    def decision(self, text: str) -> Decision | None:
        runtime = self._offline.service.runtime
        with self._offline.store.read() as transaction:
            uow = UnitOfWork(runtime, transaction)
            situation = self._situation(uow)
            player = self._player(uow)
            case = uow.case(uow.place_of(player) if player else None)
            return decide(read(text, situation, case, runtime.cases), situation)

    def _player(self, uow: UnitOfWork) -> Player | None:
        return uow.player_with_table(self._offline.store.player_id(PHONES["Dana"]))

    def _situation(self, uow: UnitOfWork) -> Situation:
        player = self._player(uow)
        return situation_of(player, uow) if player else Situation(uow.now, None)

    def _state(self) -> tuple[str, Question | None]:
        with self._offline.store.read() as transaction:
            uow = UnitOfWork(self._offline.service.runtime, transaction)
            now = self._situation(uow)
            # A stranger is given hours by their first text, whatever it says.
            hours = (now.hours.zone, now.hours.quiet) if now.name else None
            facts: list[object] = [now.name, now.guard, now.opted_out, hours]
            if now.briefing and (table := uow.table(now.briefing.table)):
                nudged = isinstance(table.wait, Turn) and table.wait.remind_at is None
                facts += [table.options, table.case_name, table.game, type(table.wait), nudged]
                for it in table.seats:
                    facts.append(
                        (it.name, it.player, it.away, it.plan, it.passed_at_step, it.hunch)
                    )
            return repr(facts), now.question


@cache
def trial(situation: str) -> Trial:
    return Trial(situation)
