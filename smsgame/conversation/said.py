"""A reply as it waits in the outbox, so that it can be worded afresh if it leaves late."""

from typing import Any, get_args, get_type_hints

from msgspec import Struct, convert, json
from msgspec.structs import replace

from smsgame.conversation import messages
from smsgame.conversation.messages import Message, Words
from smsgame.conversation.replies import Reply

_BY_NAME = {message.__name__: message for message in messages.ALL}
encode_said = json.Encoder().encode


class Said(Struct, frozen=True):
    reply: Reply
    footer: Words = ()


def decode_said(stored: bytes) -> Said:
    said = json.decode(stored)
    reply = said["reply"]
    says, reply["says"] = _rebuilt(reply["says"]), []
    return Said(replace(convert(reply, Reply, str_keys=True), says=says), _rebuilt(said["footer"]))


def _rebuilt(value: Any) -> Any:
    """msgspec decodes a field as the class that it names, and ours name only `Message`."""
    if isinstance(value, list):
        return tuple(map(_rebuilt, value))
    if not isinstance(value, dict):
        return value
    message: type[Message] = _BY_NAME[value.pop("type")]
    hints = get_type_hints(message)
    nested = {name for name in value if Message in (hints[name], *get_args(hints[name]))}
    return message(
        **{n: _rebuilt(v) if n in nested else convert(v, hints[n]) for n, v in value.items()}
    )
