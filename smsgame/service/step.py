"""One step: lock, load, change, write the texts that are owed, save."""

from engine.case import Case
from engine.events import Ending
from smsgame.players import Player, Profile
from smsgame.service.house import House
from smsgame.store import ConflictError, Transaction
from smsgame.store.outbox import NewText, Priority
from smsgame.table import delivery, timers
from smsgame.table.briefing import Stage
from smsgame.table.model import Moment, Seat, Table
from smsgame.table.pace import DAY, MINUTE
from smsgame.table.waits import Over
from smsgame.talk.compose import compose
from smsgame.talk.gsm import segments
from smsgame.talk.intents import Follow, Reply
from smsgame.talk.voice import Voice

FRESH_SECONDS = 15 * MINUTE  # a table's text that has waited this long is written again
_SHORTEST_LIFE_SECONDS = 10


class Step:
    def __init__(self, house: House, transaction: Transaction) -> None:
        self.house, self.tx, self.now = house, transaction, house.clock()
        self.touching: str | None = None  # the table to blame, should this step raise
        self.queued = False
        self._players: dict[str, Player] = {}
        self._seated: dict[str, dict[str, Seat]] = {}  # by table, as loaded
        self._running: set[str] = set()
        self._answered: set[str] = set()

    def lock_table(self, table_id: str, *, if_due: bool = False) -> Table | None:
        self.touching = table_id
        tables = self.tx.tables
        table = tables.lock_if_due(table_id, self.now) if if_due else tables.lock(table_id)
        if table:
            self.note_seated(table)
            if table.game and not isinstance(table.wait, Over):
                self._running.add(table_id)
        return table

    def note_seated(self, table: Table) -> None:
        """Whoever is seated now and no longer at `finish` gets their phone back."""
        self._seated[table.id] = {s.player: s for s in table.seats if s.bound and s.player}

    def lock_player(self, player_id: str) -> Player | None:
        """Whoever is locked here is saved when the step ends."""
        if player_id not in self._players and (player := self.tx.players.lock(player_id)):
            self._players[player_id] = player
        return self._players.get(player_id)

    def lock_player_and_table(self, player_id: str) -> tuple[Player | None, Table | None]:
        """Locks go table first, then player; so check that the player has not moved in between."""
        glance = self.lock_player if self.tx.excludes_others else self.tx.players.get
        seen = glance(player_id)
        table = self.lock_table(seen.table_id) if seen and seen.table_id else None
        player = self.lock_player(player_id) if seen else None
        if seen and (player is None or player.table_id != seen.table_id):
            raise ConflictError("The player changed tables. Try again.")
        return player, table

    def moment(self, table: Table) -> Moment:
        times = self.house.times[table.options.pace]
        return Moment(self.now, times, self.house.clocks_from(self.now))

    def case(self, table: Table) -> Case:
        return self.house.stored_case(self.tx, table.options.case)

    def voice(self, table: Table, seat: int, *, history: bool = False) -> Voice:
        return Voice(
            delivery.brief(table, seat, self.moment(table), history=history), self.case(table)
        )

    def finish(self, table: Table) -> None:
        """Text every seat that is owed one and awake, free those who are done, and save."""
        self.touching = table.id
        for seat in delivery.seats_to_text(table, self.now):
            if table.seats[seat].player not in self._answered:  # or it waits for the next sweep
                self.text_seat(table, seat)
        self._release(table)
        mid_game = table.id in self._running and not isinstance(table.wait, Over)
        self.tx.tables.save(table, timers.due_at(table, self.now), mid_game=mid_game)

    def text_seat(
        self,
        table: Table,
        number: int,
        reply: Reply | None = None,
        footer: str = "",
        *,
        first: bool = False,
    ) -> None:
        seat, voice = table.seats[number], self.voice(table, number)
        assert seat.player is not None
        news_from, briefing = seat.read_to, voice.briefing
        priority, expires_at = Priority.REPLY if reply else Priority.OTHER, self.now + FRESH_SECONDS
        if reply and reply.follow is Follow.NOTHING and not (seat.cue and segments(reply.text) < 3):
            self._answered.add(seat.player)
            body = f"{reply.text}\n{footer}".strip()
        else:
            text = compose(voice, reply, footer)
            body = text.body
            delivery.mark_told(table, number, text.tips, prompted=text.prompts)
            if text.menu_lines:
                delivery.cut_menu(table, text.menu_lines)
            if text.prompts and briefing.stage is not Stage.TURN:
                priority = Priority.ALERT
            if briefing.deadline and (text.prompts or briefing.stage is not Stage.TURN):
                expires_at = max(
                    min(expires_at, briefing.deadline), self.now + _SHORTEST_LIFE_SECONDS
                )
        if first:  # it holds the disclosure, so nothing may replace it
            self.text_player(seat.player, body)
        elif body:
            quiet = table.options.has_quiet_hours and not reply
            fields = (body, segments(body), priority, quiet, self.now, expires_at)
            self.queue(NewText(seat.player, table.id, news_from, *fields))

    def text_player(self, player_id: str, body: str, *, unprompted: bool = False) -> None:
        """A text that stands by itself, and that no table will write again."""
        priority = Priority.OTHER if unprompted else Priority.REPLY
        fields = (body, segments(body), priority, unprompted, self.now, self.now + DAY)
        self.queue(NewText(player_id, None, 0, *fields))

    def queue(self, text: NewText, delay: float = 0) -> None:
        player = self._players.get(text.player_id)  # may be newer than the row
        if not (player and (player.opted_out or player.unreachable)):
            self.queued |= self.tx.outbox.add(text, self.now + delay)

    def save_players(self) -> None:
        for player in self._players.values():
            self.tx.players.save(player)

    def _release(self, table: Table) -> None:
        before = self._seated.get(table.id, {})
        still = {seat.player for seat in table.seats if seat.bound}
        for player_id in sorted(before.keys() - still):
            player = self.lock_player(player_id)
            if player is None or player.erased_at:
                continue
            if player.table_id == table.id:
                player.table_id, player.profile.question = None, None
            number = table.seat_of(player_id)
            seat = before[player_id] if number is None else table.seats[number]
            player.profile.tips_seen = seat.tips_seen
            if table.game and number is not None:
                _record_game(player.profile, table, number)


def _record_game(profile: Profile, table: Table, number: int) -> None:
    outcome, still_in = table.dealt.outcome, bool(table.dealt.hands[number])
    profile.last_table = table.id
    if not (still_in and outcome and outcome.ending is Ending.ABANDONED):
        profile.games += 1
    if outcome and outcome.winner == number:
        profile.wins += 1
