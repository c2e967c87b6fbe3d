"""A party whose server also serves pages."""

import re
from dataclasses import replace
from html import unescape
from urllib.parse import unquote

from smsgame.sandbox.offline import NUMBER
from smsgame.settings import Settings, made_up
from smsgame.table.waits import Over, Turn
from smsgame.web import create_app
from smsgame.web.throttle import PERIOD_SECONDS
from tests.conversation.party import PHONES, Party

SITE = "https://game.example.com"


class Club(Party):
    def __init__(self, **settings):
        super().__init__(**{"smsgame_texts_per_minute": 1000} | settings)
        self.service = self.offline.service
        runtime = self.service.runtime
        runtime.coverage = replace(runtime.coverage, site=SITE)
        account = {"twilio_account_sid": "AC1", "twilio_auth_token": "token"}
        web = made_up(Settings, **account, twilio_phone_number=NUMBER, smsgame_public_url=SITE)
        self.page_clock = 0
        wall, runtime.wall = runtime.wall, lambda: self.page_clock
        self.app = create_app(web, self.service)
        runtime.wall = wall

    def link(self, name, command="BOARD"):
        [text] = self.text(name, command)[name]
        return re.search(rf"{SITE}(/\S+)", text)[1]

    def get(self, path, *, after=PERIOD_SECONDS, **headers):
        self.page_clock += after
        return self.app.test_client().get(path, headers=headers)

    def page(self, name):
        response = self.get(self.service.board_path(PHONES[name]))
        assert response.status_code == 200
        return response.text

    def start(self, *names, options="", seed=1):
        """With an honest deal, which the journal can replay."""
        self.service.runtime.chance.seed(seed)
        self.lobby(*names, options=options).text(names[0], "DEAL")
        self.table_id = self.offline.table_of(PHONES[names[0]]).id
        return self

    def play(self, turns=1000):
        """Deputies make every move, while their players stay at the table."""
        while not isinstance((table := self.table).wait, Over) and table.game.turns_played < turns:
            if isinstance(table.wait, Turn):
                self.text(table.seats[table.game.mover].name, "STATUS")
            self.wait(self.table.wait.deadline - self.offline.now)
        return self


def taps(page):
    """The text that each link on a page would type."""
    links = re.findall(rf'href="sms:{re.escape(NUMBER)}\?&amp;body=([^"]*)"', page)
    return [unquote(link) for link in links]


def words(page):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", page)).split())
