"""One message's wording, checked so thoroughly that filling it in cannot fail.

A template is a `str.format` string, or a table of them under conditions. Conditions ask only about
a field's few tags, so every case can be tried here, before any game depends on it.
"""

from collections.abc import Callable
from itertools import product
from string import Formatter
from typing import Any, get_type_hints

from msgspec import Struct

from smsgame.conversation.messages import Message
from smsgame.gsm import outside_gsm
from smsgame.writing.values import AMBIENT, NONE, OTHER, Reader, Value, value_of

Condition = dict[str, list[str]]  # the tags that each of these fields may have


class TemplateError(ValueError):
    pass


class Blank(Struct, frozen=True):
    field: str
    value: Value
    capital: bool
    joiner: str
    ambient: bool


Form = tuple[str | Blank, ...]


class Choice(Struct, frozen=True):
    """A field that decides the form, with each tag that is told apart."""

    field: str
    value: Value
    tags: tuple[str, ...]


class Fork(Struct, frozen=True):
    """The next choice that makes a difference, and where each of its tags leads."""

    field: str
    tag: Callable[[Reader, Any], str]
    ambient: bool
    ways: "dict[str, Fork | Form]"


class Template(Struct, frozen=True):
    choices: tuple[Choice, ...]
    forms: dict[tuple[str, ...], Form]  # by a tag for each choice
    start: Fork | Form  # the same forms, as the fewest questions that reach each


def compile_template(message: type[Message], wording: object) -> Template:
    hints = get_type_hints(message, include_extras=True)
    values = AMBIENT | {name: value_of(hints[name]) for name in message.__struct_fields__}
    written = wording if isinstance(wording, dict) else {"otherwise": wording}
    cases = {key: (_condition(key, values), _form(text, values)) for key, text in written.items()}
    choices = _choices([condition for condition, _ in cases.values()], values)
    forms, unused = {}, set(cases)
    for tags in product(*(choice.tags for choice in choices)):
        facts = {choice.field: tag for choice, tag in zip(choices, tags, strict=True)}
        when = " and ".join(f"{field} is {tag}" for field, tag in facts.items())
        key = next((key for key, (condition, _) in cases.items() if _holds(condition, facts)), None)
        if key is None:
            raise TemplateError(f"says nothing when {when}")
        forms[tags] = form = cases[key][1]
        if any(isinstance(piece, Blank) and facts.get(piece.field) == NONE for piece in form):
            raise TemplateError(f"{key!r} has a blank with nothing to fill it when {when}")
        unused.discard(key)
    if unused:
        raise TemplateError(f"never reaches {min(unused)!r}, as an earlier line always fits")
    return Template(choices, forms, _fork(choices, forms))


def _fork(
    choices: tuple[Choice, ...], forms: dict[tuple[str, ...], Form], *tags: str
) -> Fork | Form:
    if len(tags) == len(choices):
        return forms[tags]
    choice = choices[len(tags)]
    ways = {tag: _fork(choices, forms, *tags, tag) for tag in choice.tags}
    first, *others = ways.values()
    if all(way == first for way in others):
        return first
    return Fork(choice.field, choice.value.tag, choice.field in AMBIENT, ways)


def _holds(condition: Condition, facts: dict[str, str]) -> bool:
    return all(facts[field] in tags for field, tags in condition.items())


def _choices(conditions: list[Condition], values: dict[str, Value]) -> tuple[Choice, ...]:
    choices = []
    for field, value in values.items():
        named = [tag for condition in conditions for tag in condition.get(field, ())]
        if named or NONE in value.tags:
            choices.append(Choice(field, value, tuple(dict.fromkeys((*value.tags, *named)))))
    return tuple(choices)


def _condition(key: str, values: dict[str, Value]) -> Condition:
    condition = {}
    for clause in [] if key == "otherwise" else key.split(" and "):
        field, _, alternatives = clause.partition(" is ")
        value, condition[field] = _known(field, values), alternatives.split(" or ")
        for tag in condition[field]:
            if tag not in value.tags and not (value.counts and tag.isdecimal()):
                allowed = [t for t in value.tags if t != OTHER] + ["a number"] * value.counts
                raise TemplateError(f"asks if {field} is {tag!r}; it can be: {', '.join(allowed)}")
    return condition


def _form(text: object, values: dict[str, Value]) -> Form:
    if not isinstance(text, str) or not text.strip():
        raise TemplateError("needs some words in quotes")
    if costly := outside_gsm(text):
        raise TemplateError(f"has {min(costly)!r}, outside GSM-7, which doubles a text's price")
    try:
        parsed = list(Formatter().parse(text))
    except ValueError:
        raise TemplateError("has a { or } without its partner") from None
    pieces: list[str | Blank] = []
    for words, name, joiner, conversion in parsed:
        pieces += [words] if words else []
        if name is not None:
            pieces.append(_blank(name, joiner or conversion or "", values))
    return tuple(pieces)


def _blank(name: str, joiner: str, values: dict[str, Value]) -> Blank:
    field = name[:1].lower() + name[1:]
    value = _known(field, values)
    if value.words is None:
        raise TemplateError(f"cannot put {{{name}}} into words; choose between forms by it")
    if joiner and not (value.is_list and joiner in ("and", "or", ";")):
        raise TemplateError(f"has {{{name}:{joiner}}}; only a list takes :and, :or or :;")
    return Blank(field, value, name != field, joiner, field in AMBIENT)


def _known(field: str, values: dict[str, Value]) -> Value:
    if field not in values:
        raise TemplateError(f"has no value {field!r}; it has: {', '.join(values)}")
    return values[field]
