"""The templates: every message can be worded, and a mistake is caught at start."""

import re
import shutil
from enum import StrEnum
from itertools import product
from types import NoneType
from typing import Annotated, get_args, get_origin, get_type_hints

import pytest

from engine.cards import Card
from smsgame.conversation import messages
from smsgame.conversation.messages import Message, phrases
from smsgame.conversation.messages.base import As
from smsgame.errors import OperatorError
from smsgame.gsm import outside_gsm
from smsgame.sandbox.offline import MONDAY_9AM
from smsgame.writing.wording import FOLDER, load_wording
from tests.conversation.party import Party

SAMPLES = {
    str: ["Sam"],
    int: [0, 1, 3],
    bool: [False, True],
    NoneType: [None],
    Message: [phrases.CoopMove()],
    Card: [Card.SUSPECT_1, Card.A1, Card.BLOCK_GREEN],
    As.SEAT: [0, 1],
    As.FACT: [Card.A1],
    As.TIME: [MONDAY_9AM, MONDAY_9AM + 100_000],
    As.DEADLINE: [MONDAY_9AM + 30, MONDAY_9AM + 100_000],
}


def samples(hint):
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return SAMPLES.get(args[1]) or samples(args[0])
    if origin is tuple:
        return [tuple(samples(args[0])[:1]) * length for length in (0, 1, 3)]
    if args:
        return [sample for arg in args for sample in samples(arg)]
    return SAMPLES.get(hint) or list(hint) if issubclass(hint, StrEnum) else SAMPLES[hint]


@pytest.mark.parametrize("mode", ["", "BAD"])
def test_every_message_is_worded_whatever_its_values(mode):
    party = Party().deal(mode)
    renderer = party.offline.renderer(party.table, 0)
    for message in messages.ALL:
        hints = get_type_hints(message, include_extras=True)
        for values in product(*(samples(hints[field]) for field in message.__struct_fields__)):
            text = renderer.render(message(*values))
            assert text.strip(), message
            assert not outside_gsm(text)
            assert not re.search(r"[{}]|None|True|False", text), text


def test_no_line_of_wording_is_too_long_to_edit():
    for path in FOLDER.iterdir():
        assert max(map(len, path.read_text("utf-8").splitlines())) <= 100, path.name


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("You drew {card}", "You drew {crad}", "Drew has no value 'crad'; it has: "),
        ("You drew {card}", "You drew {card.name}", "Drew has no value 'card.name'"),
        ("You drew {card}", "You drew {card", "Drew has a { or } without its partner"),
        ("You drew {card}", "You drew {card:and}", "only a list takes"),
        ("You drew {card}", "You’ve drawn {card}", "outside GSM-7"),
        ('"You drew {card}."', '" "', "Drew needs some words"),
        ("Drew = ", "Drawn = ", "no message is called Drawn"),
        ('"You drew {card}."', '"You drew', "news.toml cannot be read"),
        ('"target is you"', '"target is me"', "asks if target is 'me'; it can be: you"),
        ('"upset is risky"', '"upset is illegal or can_solve"', "says nothing when upset is risky"),
        ("discarded a {back}", "discarded a {card}", "nothing to fill it when card is none"),
        ('"yourself is true"', '"yourself is true or false"', "never reaches 'otherwise'"),
        ("Your plan is under way.", "{still_open}", "cannot put {still_open} into words"),
    ],
)
def test_a_mistake_is_named_before_any_game_meets_it(tmp_path, old, new, complaint):
    news = shutil.copytree(FOLDER, tmp_path / "texts") / "news.toml"
    news.write_text(news.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(OperatorError, match=re.escape(complaint)):
        load_wording(news.parent)
