"""The names that people and bots sit down under."""

from msgspec.structs import replace

from engine.case import Case
from engine.dealing import MAX_PLAYERS
from smsgame.conversation.asking import ask
from smsgame.conversation.intents import Enter, Rename
from smsgame.conversation.messages import lobby, phrases
from smsgame.conversation.questions import Awaits, Question
from smsgame.conversation.replies import Reply
from smsgame.reading.names import fault_at_table
from smsgame.service.unit_of_work import UnitOfWork
from smsgame.table.model import Seat


class TurnedAwayError(Exception):
    """Raised before anything has changed."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def checked_name(name: str | None, about: Enter | Rename, others: list[Seat]) -> str:
    question = Question(replace(about, name=""), Awaits.NAME)  # the name may be a rival's
    if not name:
        raise TurnedAwayError(ask(question, None))
    if fault := fault_at_table(name, [seat.name for seat in others]):
        says = lobby.NameRefused(fault, name), lobby.AskAnotherName()
        raise TurnedAwayError(Reply(says, asks=question))
    return name


def bot_names(case: Case, uow: UnitOfWork) -> list[str]:
    """Enough that one is free, whatever the suspects and the people are called."""
    words = uow.renderer_for().render
    numbers = range(1, len(case.names) + MAX_PLAYERS + 1)
    names = (words(phrases.BotName(number)) for number in numbers)
    return [name for name in names if not fault_at_table(name, case.names.values())]
