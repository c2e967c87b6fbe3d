"""What phones add to a text, or send by themselves, and how people ask us to stop."""

import re
import unicodedata

from anyascii import anyascii

from smsgame.talk.words import COMMAND_WORDS, OPT_OUT

_REACTION = re.compile(
    r"""\W*(liked|loved|disliked|laughed\ at|emphasi[sz]ed|questioned
    |(reacted|removed|added|replied)\b.{0,40}?|to|from)
    [\s:\u200a\u200b]*(["“”„«']|an?\ (image|photo|movie|video|attachment|audio|message))""",
    re.IGNORECASE | re.VERBOSE,
)
# In other languages we know only the shape: a few words around a long quotation.
_QUOTATION = re.compile(r'([^"“„«「]{0,40})["“„«「](.{10,})["”“»」]([^"”“»」]{0,30})', re.DOTALL)
_AUTO_REPLY = re.compile(
    r"\b(im|i am|currently) (driving|away|busy|unavailable|in a meeting|on vacation|on holiday)"
    r"|auto(matic|mated)? ?(reply|response|message)|do not disturb|focus turned on"
    r"|not receiving notifications|out of (the )?office|cant (talk|text|reply)|driving mode"
    r"|(get back to|call|text) you (back|later|soon|when)|(reply|respond) (later|when|as soon)"
    r"|not monitored|(unable|failed) to (send|deliver|receive)|message blocking|landline"
    r"|sent from my car|on my way"
)
_STOP_ANYWHERE = re.compile(
    r"\b(stop|quit|cease) (texting|txting|messaging|sending|contacting|spamming|bothering)"
    r"|\bstop (all |the |these |your |those )*(texts?|messages?|sms)"
    r"|\b(dont|do not|never) (ever )?(text|txt|message|contact|sms) (me|this|us|again)"
    r"|\b(no more|(dont|do not) (want|send)( me)?( any| these| your| more| anymore)+) "
    r"(texts?|messages?|sms)"
    r"|\b(unsubscribe|remove|delete) (me|my number|this number)"
    r"|\btake (me|my number) off($| (of )?(this|the|your|these|ur)\b| please)"
    r"|\bleave me alone|\bopt me out|\blose my number"
)
_STOP_ALONE = re.compile(
    r"((please|pls|plz|just|now|ok|i|want|wanna|would|id|like|to) )*"
    r"((stop ?)+(all)?|unsubscribe|opt ?out)( (please|pls|plz|now|thanks|thank you))*"
)
_SIGNATURE = re.compile(
    r"(\n\s*(--|[-~–—*_]\s*[^\d\s])|\W{0,5}\b(sent (from|via|with|using)|get outlook)\b).*",
    re.IGNORECASE | re.DOTALL,
)
_EMOTICON = re.compile(r"</?3+|(?<!\w)[:;=]-?[3DPp)(](?!\w)|(?<!\w)\+1\b|\bx[dD3]\b")
_APOSTROPHES = re.compile(r"['’‘`´ʼ]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff\u20e3]")
_WORD = re.compile(r"[^\W_]+|[$£€%]")


def is_reaction(text: str) -> bool:
    if _REACTION.match(text):
        return True
    quoted = _QUOTATION.fullmatch(text.strip())
    if not quoted or not (around := f"{quoted[1]} {quoted[3]}").strip():
        return False
    asks_to_stop = len(quoted[2]) < 30 and is_opt_out(" ".join(words_of(quoted[2])))
    return not asks_to_stop and not any(word in COMMAND_WORDS for word in words_of(around))


def is_opt_out(plain: str) -> bool:
    return plain in OPT_OUT or bool(_STOP_ALONE.fullmatch(plain) or _STOP_ANYWHERE.search(plain))


def is_auto_reply(plain: str) -> bool:
    return bool(_AUTO_REPLY.search(plain))


def tidy(text: str) -> str:
    """The text without invisible marks and emoticons, and with wide characters made plain."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return _EMOTICON.sub(" ", text).strip()


def split_signature(text: str) -> tuple[str, str]:
    found = _SIGNATURE.search(text)
    return (text[: found.start()], found[0]) if found and found.start() else (text, "")


def words_of(text: str) -> list[str]:
    """Lower-case ASCII words. Emoji are dropped first, or they would be spelled out."""
    words = _WORD.findall(_APOSTROPHES.sub("", text))
    if text.isascii():
        return [word.lower() for word in words]
    return ["".join(_WORD.findall(anyascii(word).lower())) or "_" for word in words]
