"""The sender of the text in hand: who they are, where they sit, and how they are answered."""

from zlib import crc32

from msgspec.structs import replace

from engine.case import Case
from smsgame.casefile import DEFAULT_CASE
from smsgame.players import Player
from smsgame.service.step import Step
from smsgame.table.model import Seat, Table
from smsgame.talk.intents import Reply
from smsgame.talk.voice import Voice, say


class Caller:
    def __init__(self, step: Step, player: Player, table: Table | None) -> None:
        self.step, self.player = step, player
        self.table = table  # the one this text concerns, even once they have left it

    @property
    def place(self) -> tuple[Table, int] | None:
        """Their table and seat number."""
        number = self.table.seat_of(self.player.id) if self.table else None
        return None if self.table is None or number is None else (self.table, number)

    @property
    def seat(self) -> Seat | None:
        return place[0].seats[place[1]] if (place := self.place) else None

    @property
    def case(self) -> Case:
        return self.step.case(self.table) if self.table else self.step.house.cases[DEFAULT_CASE]

    def voice(self, *, history: bool = False) -> Voice | None:
        return self.step.voice(*place, history=history) if (place := self.place) else None

    def answer(self, reply: Reply) -> None:
        """Send the reply, unless the conversation has been going round in circles."""
        step, profile = self.step, self.player.profile
        answers_left = profile.limits.echoes.answers_left(
            self._situation(), crc32(reply.text.encode()), step.now, understood=reply.understood
        )
        if answers_left < 0:
            return
        footer = [say.falling_silent(reply.understood)] if answers_left == 0 else []
        if first := not profile.disclosed:
            footer.append(say.disclosure())
        if place := self.place:
            step.text_seat(*place, reply, "\n".join(footer), first=first)
        else:
            step.text_player(self.player.id, "\n".join([reply.text, *footer]))
        profile.disclosed = True
        if reply.question:
            epoch = seat.epoch if (seat := self.seat) else 0
            profile.question = replace(reply.question, asked_at=step.now, epoch=epoch)

    def _situation(self) -> int:
        """Changes whenever something has happened that makes an answer worth giving again."""
        profile, table = self.player.profile, self.table
        facts: list[object] = [profile.name, profile.guard, profile.hours.zone, profile.hours.quiet]
        if table and (seat := self.seat):
            facts += [table.log_end, table.game and table.game.step, type(table.wait), seat.plan]
        return crc32(repr(facts).encode())
