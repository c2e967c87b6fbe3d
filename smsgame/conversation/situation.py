"""All that a text is read and answered in the light of."""

from msgspec import Struct

from engine.view import View
from smsgame.conversation import questions
from smsgame.conversation.questions import Question
from smsgame.table.briefing import Briefing
from smsgame.table.clock import Hours
from smsgame.table.options import Guard


class Situation(Struct, frozen=True):
    now: float
    briefing: Briefing | None  # None for a phone with no table
    last_question: Question | None = None  # which may no longer stand
    name: str | None = None
    guard: Guard | None = None
    hours: Hours = Hours()
    opted_out: bool = False
    invited: bool = False  # to a rematch

    @property
    def question(self) -> Question | None:
        return questions.standing(self.last_question, self.briefing, self.now)

    @property
    def view(self) -> View | None:
        return self.briefing.view if self.briefing else None
