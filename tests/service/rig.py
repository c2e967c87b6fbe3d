"""The real service and routes on a virtual clock, with the test playing Twilio."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

from msgspec.structs import replace

from engine.cards import Card
from smsgame.carriers import SENT, Incoming
from smsgame.carriers.twilio.failures import NO_ANSWER, TIMED_OUT, fate_of
from smsgame.carriers.twilio.signature import Signatures
from smsgame.sandbox.offline import NUMBER, UNLIMITED, Delivered, Offline
from smsgame.service.running import run
from smsgame.settings import Settings, made_up
from smsgame.table import waiting
from smsgame.table.waits import Over
from smsgame.web import create_app

NAMES = ("Ann", "Bob", "Cy", "Di", "Eve", "Flo")
ANN, BOB, CY, DI, EVE, FLO = PHONES = tuple(f"+120255501{n:02}" for n in range(1, 7))
PUBLIC_URL = "https://game.example.com"
TOKEN = "made-up-auth-token"

# Ann can steal, and each rival holds one Block and one green card.
HANDS = (
    (Card.FOUL_PLAY_RED, Card.RED_HERRING_RED, Card.SUSPECT_1),
    (Card.BLOCK_PURPLE, Card.RED_HERRING_GREEN, Card.SUSPECT_2),
    (Card.BLOCK_GREEN, Card.RED_HERRING_BLUE, Card.SUSPECT_3),
)


class Twilio:
    """What the jobs ask of a carrier."""

    def __init__(self):
        self.answers, self.texts = True, []

    def is_up(self):
        return self.answers

    def missed(self, since):
        return [text for text in self.texts if text.sent_at >= since - 60] if self.answers else None


class Rig(Offline):
    def __init__(self, seed=1, **settings):
        super().__init__(seed, **settings)
        self.web_settings = made_up(
            Settings,
            twilio_account_sid="AC1",
            twilio_auth_token=TOKEN,
            twilio_phone_number=NUMBER,
            smsgame_public_url=PUBLIC_URL,
            **settings,
        )
        self._web = None
        self.twilio = Twilio()

    @property
    def web(self):
        self._web = self._web or create_app(self.web_settings, self.service)
        return self._web.test_client()

    def post(self, path, **fields):
        signature = Signatures(TOKEN, PUBLIC_URL).sign(path, fields)
        return self.web.post(path, data=fields, headers={"X-Twilio-Signature": signature})

    def webhook(self, phone, body, sid=None, **fields):
        sid = sid or f"SM{uuid4().hex}"
        return self.post("/sms", MessageSid=sid, From=phone, Body=body, **fields)

    def callback(self, text, code=None, status="undelivered"):
        fields = {"MessageStatus": status} | ({"ErrorCode": str(code)} if code else {})
        assert self.post(f"/sms/status?text={text.id}", **fields).status_code == 200

    def claim(self, rate=UNLIMITED):
        while not (claimed := self.service.exchange([], 100, rate)).texts and claimed.again_in == 0:
            pass
        return claimed.texts

    def accept(self, *texts):
        self.service.exchange([(text, SENT) for text in texts], 0, UNLIMITED)

    def refuse(self, text, code):
        self.service.exchange(
            [(text, fate_of(code, 0 if code in (NO_ANSWER, TIMED_OUT) else 400))], 0, UNLIMITED
        )

    def wait(self, seconds):
        return self.run_until(self.now + seconds)

    def sweep_after(self, seconds):
        """Both clocks move with no sweep between, as when no server runs. Nothing is sent."""
        self.now += seconds
        self.wall += seconds
        self.service.sweep(self.twilio)
        self.service.read_back(self.twilio)

    def run_for(self, seconds, *, refusing=None, bouncing=None, rate=UNLIMITED, every=1):
        """The jobs and the sender run as a server's do. Returns the texts that arrive.

        `refusing` and `bouncing` give any code with which a text fails on the call, or later.
        """
        arrived = []
        for _ in range(int(seconds / every)):
            while texts := self.claim(rate):
                for text in texts:
                    if code := refusing and refusing(text):
                        self.refuse(text, code)
                        continue
                    self.accept(text)
                    if code := bouncing and bouncing(text):
                        self.service.learn_fate(text.id, fate_of(code))
                    else:
                        arrived.append(
                            Delivered(
                                text.id,
                                text.phone,
                                text.body,
                                text.purpose,
                                text.segments,
                                self.now,
                            )
                        )
            if self.wall % 5 < every:
                self.service.watch_carrier(self.twilio)
            self.sweep_after(every)
        return arrived

    def miss(self, phone, body):
        """A text whose webhook never reaches us."""
        self.twilio.texts.append(Incoming(f"SM{uuid4().hex}", phone, body, sent_at=self.now))

    def problems(self):
        return self.web.get("/healthz").json["problems"]

    def lobby(self, phones, options=""):
        (invitation,) = self.text(phones[0], f"NEW {NAMES[0]} {options}")
        code = re.search(r"JOIN (\w+)", invitation.body)[1]
        for phone, name in zip(phones[1:], NAMES[1:], strict=False):
            self.text(phone, f"JOIN {code} {name}")
        return code

    def game(self, options="", phones=(ANN, BOB, CY), hands=HANDS):
        """A dealt game of known hands, in which the first phone has been told of its turn."""
        self.lobby(phones, options)
        self.text(phones[0], "DEAL")
        table_id = self.table_of(phones[0]).id

        def stack_the_deck(hands, uow):
            table = uow.table(table_id)
            table.game = replace(table.game, hands=hands, mover=0)
            waiting.unsettle(table)

        run(self.service.runtime, stack_the_deck, hands[: len(phones)])
        self.drain()
        return table_id

    def play_out(self, table_id):
        """Each mover plays line 1, and windows run out. Returns every text."""
        delivered = []
        while not isinstance((table := self.table(table_id)).wait, Over):
            mover = table.seats[table.game.mover]
            if getattr(table.wait, "menu", None) and mover.present:
                self.now += 5
                delivered += self.text(self.player_by_id(mover.player).phone, "1")
            elif table.wait.deadline is None:
                alerted = table.seats[table.wait.alerted[0]]
                delivered += self.text(self.player_by_id(alerted.player).phone, "PASS")
            else:
                delivered += self.run_until(table.wait.deadline)
        return delivered

    def player_by_id(self, player_id):
        with self.store.read() as transaction:
            return transaction.players.get(player_id)

    def player(self, phone):
        return self.player_by_id(self.store.player_id(phone))

    def seat(self, phone):
        table = self.table_of(phone)
        return table.seats[table.seat_of(self.store.player_id(phone))]

    def spent(self):
        with self.store.read() as transaction:
            return transaction.status.spent_today(self.now)

    def rows(self, sql):
        with self.store.engine.begin() as connection:
            result = connection.exec_driver_sql(sql)
            return result.all() if result.returns_rows else []


def to(phone, texts):
    return [text.body for text in texts if text.phone == phone]


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
