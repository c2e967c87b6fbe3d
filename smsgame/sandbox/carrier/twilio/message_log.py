"""The Messages list, as far as we read it: players' texts, whatever became of their webhooks."""

from datetime import UTC, datetime
from email.utils import formatdate
from urllib.parse import urlencode

from smsgame.sandbox.carrier.loopback import Call
from smsgame.sandbox.carrier.phones import Phones, Text
from smsgame.sandbox.carrier.twilio.account import Resource


def page_of_messages(phones: Phones, number: str, call: Call) -> Resource:
    """Newest first. The date filter goes by whole days, which is all that Twilio promises."""
    query = call.query
    day = datetime.fromisoformat(query.get("DateSent>", "1970-01-01")[:10]).replace(tzinfo=UTC)
    texts = [text for text in reversed(phones.sent()) if text.at >= day.timestamp()]
    if query.get("To", number) != number:
        texts = []
    start = int(query.get("PageToken", 0))
    end = start + min(int(query.get("PageSize", 50)), 1000)
    following = f"{call.path}?{urlencode(query | {'PageToken': str(end)})}"
    return {
        "messages": [_message(text, number) for text in texts[start:end]],
        "next_page_uri": following if end < len(texts) else None,
    }


def _message(text: Text, number: str) -> Resource:
    stamp = formatdate(text.at, usegmt=True)
    return {
        "sid": text.sid,
        "direction": "inbound",
        "from": text.phone,
        "to": number,
        "body": text.body,
        "date_created": stamp,
        "date_sent": stamp,
    }
