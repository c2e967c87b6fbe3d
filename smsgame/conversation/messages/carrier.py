"""What has to be said because of how the texts are carried."""

from smsgame.conversation.messages.base import Message


class TooSlowFor(Message):
    asked: Message
    instead: Message | None
