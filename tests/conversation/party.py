"""Friends with phones, at a real table on a virtual clock. Tests read as their transcript."""

import re

from msgspec.structs import replace

from engine.cards import CLUES, DECK, Card
from engine.notebook import Notebook
from engine.view import Mode, Phase
from smsgame.sandbox.offline import Offline
from smsgame.service.running import run
from smsgame.table import waiting
from smsgame.table.briefing import Cue, Tip

PHONES = {
    "Ann": "+12025550101",
    "Bob": "+12025550102",
    "Cy": "+12025550103",
    "Di": "+12025550104",
    "Ed": "+12025550105",
    "Flo": "+12025550106",
}
COOK, VALET, NANNY, VICAR = Card.SUSPECT_1, Card.SUSPECT_2, Card.SUSPECT_3, Card.SUSPECT_4
TRUTH = (Card.A1, Card.B1, Card.C1)  # gloves, waltz and jam, which fit Cook

# Ann can make every kind of move. Bob holds the green clue and a Block; Cy holds nothing of note.
HANDS = {
    "Ann": [
        Card.FOUL_PLAY_RED,
        Card.CRIME_SCENE_RED,
        Card.FAIR_PLAY_RED,
        Card.RED_HERRING_RED,
        COOK,
    ],
    "Bob": [Card.B1, Card.BLOCK_PURPLE, Card.CRIME_SCENE_BLUE, Card.FOUL_PLAY_BLUE, VALET],
    "Cy": [Card.RED_HERRING_GREEN, Card.RED_HERRING_BLUE, Card.FOUL_PLAY_PURPLE, NANNY, VICAR],
}
UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class Party:
    def __init__(self, phones=PHONES, **settings):
        self.offline = Offline(seed=1, **settings)
        self.phones = phones
        self.code = None

    def text(self, name, body):
        """What each phone receives as a result, by name."""
        self.offline.now += 2
        return self._by_name(self.offline.text(self.phones[name], body))

    def wait(self, seconds):
        return self._by_name(self.offline.run_until(self.offline.now + seconds))

    def script(self, script):
        """`Ann > text` sends; `~ 5m` waits; `Bob < start ... end` is what Bob then receives.

        Every text that a step brings about must be listed, so silence is checked too.
        """
        inbox = {}
        for line in filter(None, map(str.strip, script.splitlines())):
            if expected := re.fullmatch(r"(\w+) < (.*)", line):
                name, pattern = expected.groups()
                assert inbox.get(name), f"{name} got nothing for: {line}\n{inbox}"
                body = inbox[name].pop(0).replace("\n", " / ")
                regex = ".*".join(re.escape(part.strip()) for part in pattern.split("..."))
                assert re.fullmatch(regex, body), f"\nexpected: {pattern}\n     got: {body}"
                continue
            assert not any(inbox.values()), f"unexpected before {line!r}: {inbox}"
            if pause := re.fullmatch(r"~ (\d+)([smhd])", line):
                inbox = self.wait(int(pause[1]) * UNITS[pause[2]])
            else:
                name, _, body = line.partition(" > ")
                inbox = self.text(name, body.replace("CODE", self.code or ""))
        assert not any(inbox.values()), f"unexpected at the end: {inbox}"

    def lobby(self, *names, options=""):
        self.text(names[0], f"NEW {names[0]} {options}")
        for name in names[1:]:
            self.text(name, f"JOIN {self.code} {name}")
        return self

    def deal(self, options="", seen=None, tips=False, bots=(), **hands):
        """Start a game with these hands and the first seat to move. `seen` gives clues seen."""
        hands = hands or HANDS
        host, *others = hands
        if "SOLO" in options:
            self.text(host, f"{options} {host}")
        else:
            self.lobby(host, *(name for name in others if name not in bots), options=options)
            for _ in bots:
                self.text(host, "BOT")
            self.text(host, "DEAL")
        self.table_id = self.offline.table_of(self.phones[host]).id

        def rig(table):
            table.game = _rigged(table.game, hands, seen or {})
            table.log = []
            waiting.unsettle(table)
            for seat in table.seats:
                seat.read_to, seat.cue = table.log_start, Cue.NONE
                seat.offer, seat.offered_at, seat.digits_from = (), None, 0
                seat.tips_seen = [] if tips else list(Tip)

        self.prompt = self.edit(rig).get(host, [None])[0]
        return self

    def edit(self, change):
        run(self.offline.service.runtime, lambda id, uow: change(uow.table(id)), self.table_id)
        return self._by_name(self.offline.drain())

    @property
    def table(self):
        return self.offline.table(self.table_id)

    def _by_name(self, delivered):
        names = {phone: name for name, phone in self.phones.items()}
        inbox = {}
        for text in delivered:
            inbox.setdefault(names[text.phone], []).append(text.body)
            if code := re.search(r"text JOIN (\w+) to", text.body):
                self.code = code[1]
        return inbox


def _rigged(game, hands, seen):
    good_cop = game.mode is Mode.GOOD_COP
    boxed = tuple(clue for clue in CLUES if good_cop and clue not in TRUTH)
    rest = [card for card in DECK if card not in boxed]
    for hand in hands.values():
        for card in hand:
            rest.remove(card)
    # Clues lie at the bottom of the deck and action cards at spots, so no test meets one by luck.
    rest.sort(key=lambda card: (card not in CLUES, card.kind != "suspect", card.kind != "block"))
    scene, locker = tuple(rest[-9:]), tuple(rest[:-9])
    clues = [
        [c for c in TRUTH if good_cop and c in (*hand, *seen.get(name, ()))]
        for name, hand in hands.items()
    ]
    return replace(
        game,
        truth=TRUTH if good_cop else (),
        hands=tuple(map(tuple, hands.values())),
        scene=scene,
        locker=locker,
        discards=(),
        boxed=boxed,
        notebooks=tuple(Notebook(tuple(known)) for known in clues),
        mover=0,
        phase=Phase.TURN,
        pending=None,
        turns_played=0,
    )
