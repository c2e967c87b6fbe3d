"""Plays games offline and writes down every text, so that a server can be sent the same ones.

A game's chance comes from its stored seed, and these games never wait for a deadline. So the same
texts, sent to a copy of the starting database, must lead to the very same state.
"""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal

import phonenumbers

from bench.speed.unsent import foresight
from engine import bot
from engine.advice import would_block
from engine.cards import Kind
from engine.moves import Search, Solve, TurnMove
from engine.state import State
from smsgame.sandbox.offline import UNLIMITED, Offline
from smsgame.store import Store
from smsgame.table import offers
from smsgame.table.model import Table
from smsgame.table.pace import HOUR
from smsgame.table.waits import Lobby, Over, Turn, Window

# No limit on a phone is reached, and no deadline passes, while the benchmark runs.
SETTINGS = {
    "smsgame_quiet_hours": "off",
    "smsgame_texts_per_minute": UNLIMITED,
    "smsgame_daily_segments": UNLIMITED,
}
TIMES = {"turn": 3 * HOUR, "reminder": 2 * HOUR, "block": HOUR, "solve": HOUR}

_NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve")
_PLAN_CHANCE = 0.15
_TRIES = 30

Sort = Literal["digit", "typed", "plan", "block", "pass"]


@dataclass(frozen=True)
class Text:
    phone: str
    body: str
    sort: Sort


@dataclass(frozen=True)
class Script:
    table_id: str
    texts: list[Text]
    leads_to: State


def fictional_number(index: int) -> str:
    """One of the 80,000 numbers that end in 555-01xx."""
    return f"+1{200 + index // 100}55501{index % 100:02}"


def read_table(store: Store, table_id: str) -> Table:
    with store.read() as transaction:
        table = transaction.tables.lock(table_id)
    if table is None:
        raise RuntimeError(f"Table {table_id} has been set aside")
    return table


class Studio:
    def __init__(self) -> None:
        self.offline = Offline(1, time.time(), smsgame_live=TIMES, smsgame_day=TIMES, **SETTINGS)
        self._chance = Random(1)
        self._phones: dict[str, str] = {}  # by player id
        numbers = map(fictional_number, range(201, 9000))  # from beyond the server's own
        self.unused_phones = (n for n in numbers if _country(n) == "US")

    def deal(self, seats: int, options: str = "") -> str:
        """The id of a new table. One seat makes it a solo game."""
        phones = [next(self.unused_phones) for _ in range(seats)]
        self._phones |= {self.offline.store.player_id(phone): phone for phone in phones}
        self.offline.text(phones[0], f"{'SOLO' if seats == 1 else 'NEW'} Ann {options}")
        with self.offline.store.read() as transaction:
            host = transaction.players.get(self.offline.store.player_id(phones[0]))
        if host is None or host.table_id is None:
            raise RuntimeError(f"No table was opened for {options!r}")
        if isinstance(lobby := self._table(host.table_id).wait, Lobby):
            for phone, name in zip(phones[1:], _NAMES[1:], strict=False):
                self.offline.text(phone, f"JOIN {lobby.code} {name}")
            for phone in phones:  # only at LIVE pace can a window close before its deadline
                self.offline.text(phone, "GUARD ME" if "live" in options else "GUARD AUTO")
            with foresight():
                self.offline.text(phones[0], "DEAL")
        return host.table_id

    def play(self, table_id: str, turns: int = UNLIMITED, *, stalling: bool = False) -> Script:
        """Play on for some turns, or to the end. Stalling players never solve."""
        texts, table = [], self._table(table_id)
        until = table.dealt.turns_played + turns
        with foresight():
            while not isinstance(table.wait, Over) and table.dealt.turns_played < until:
                texts.append(self._move(table, stalling))
                table = self._table(table_id)
        return Script(table_id, texts, table.dealt)

    def save(self, path: Path) -> Path:
        """The database as it stands, with nothing left to send."""
        self.offline.drain()
        with (
            closing(self.offline.store.engine.raw_connection()) as source,
            closing(sqlite3.connect(path)) as copy,
        ):
            source.backup(copy)
        return path

    def _table(self, table_id: str) -> Table:
        return read_table(self.offline.store, table_id)

    def _move(self, table: Table, stalling: bool) -> Text:
        """A text that gets a question back is no move, and stays out of the script."""
        for _ in range(_TRIES):
            text = self._next_text(table, stalling)
            self.offline.receive(text.phone, text.body)
            if _progress(self._table(table.id)) != _progress(table):
                return text
            self.offline.receive(text.phone, "UNDO")
        raise RuntimeError(f"{text.body!r} was not taken as a move")

    def _next_text(self, table: Table, stalling: bool) -> Text:
        game, wait = table.dealt, table.wait
        if isinstance(wait, Window) and game.announced:
            seat = table.yet_to_pass(wait.watchers)[0]
            view = game.view(seat)
            if view.holds(Kind.BLOCK) and would_block(view, game.announced):
                return self._text(table, seat, "block", "block")
            return self._text(table, seat, "pass", "pass")
        assert isinstance(wait, Turn)
        planners = [
            n for n in table.people_in_play() if n != game.mover and not table.seats[n].plan
        ]
        if planners and not stalling and self._chance.random() < _PLAN_CHANCE:
            seat = self._chance.choice(planners)
            if plans := _short_of_solving(bot.ranked(game.view(seat))):
                return self._text(table, seat, self._words(table, seat, plans[0]), "plan")
        move = wait.menu[0]
        if stalling and isinstance(move, Solve):
            move = [*_short_of_solving(bot.ranked(game.view(game.mover))), move][0]
        # Where offers are made, a menu depends on when the texts before it left.
        if not offers.are_made(table) and move == wait.menu[0]:
            return self._text(table, game.mover, "1", "digit")
        return self._text(table, game.mover, self._words(table, game.mover, move), "typed")

    def _text(self, table: Table, seat: int, body: str, sort: Sort) -> Text:
        return Text(self._phones[str(table.seats[seat].player)], body, sort)

    def _words(self, table: Table, seat: int, move: TurnMove) -> str:
        if isinstance(move, Search):  # people type less than a menu's line
            return f"search {move.spot} leave {self.offline.renderer(table, seat).card(move.card)}"
        return self.offline.words_for(table, seat, move)


def _short_of_solving(moves: Sequence[TurnMove]) -> list[TurnMove]:
    return [move for move in moves if not isinstance(move, Solve)]


def _progress(table: Table) -> object:
    return table.dealt.step, [(seat.plan, seat.passed_at_step) for seat in table.seats]


def _country(phone: str) -> str | None:
    return phonenumbers.region_code_for_number(phonenumbers.parse(phone))
