"""One setting as a person types it. Each parser raises a ValueError that says what to give."""

import re
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import phonenumbers

from smsgame.phones import e164
from smsgame.table.clock import MAX_QUIET_HOURS, Quiet

_QUOTES = "\"'“”‘’"
_QUOTED = re.compile(r"""("[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’)(\s+#.*)?""")

_ANDROID_PORT = 8080
_HOUR = r"(\d{1,2})(?:[:.]?00)?\s*([ap])?\.?m?\.?"
_QUIET = re.compile(rf"{_HOUR}\s*(?:-|to|till?|until|\s)\s*{_HOUR}", re.IGNORECASE)


def parse_base_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.query or url.fragment:
        raise ValueError("give an address like https://game.example.com")
    if url.path.rstrip("/").endswith("/sms"):
        raise ValueError("give the site's address without /sms")
    return text.rstrip("/")


def parse_gateway_url(text: str) -> str:
    """The app shows its address with no scheme."""
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        port = "" if url.port or url.scheme == "https" else f":{_ANDROID_PORT}"
    except ValueError:
        url, port = urlsplit(""), ""
    extras = url.path.strip("/") or url.query or url.fragment or re.search(r"[@\s]", text)
    if url.scheme not in ("http", "https") or not url.hostname or extras:
        raise ValueError("give only the app's local address, like http://192.168.1.20:8080")
    return f"{url.scheme}://{url.netloc}{port}"


def parse_database_url(text: str) -> str:
    """As SQLAlchemy wants it. No message quotes the address, since it holds a password."""
    scheme, _, rest = text.partition("://")
    if scheme == "sqlite" and (not rest or rest.startswith("/")):
        return text
    if scheme not in ("postgres", "postgresql", "postgresql+psycopg"):
        raise ValueError("give sqlite:///smsgame.db or postgresql://user:password@host/name")
    url = f"postgresql+psycopg://{_with_login_escaped(rest)}"
    try:
        _ = urlsplit(url).port
    except ValueError:
        raise ValueError(
            "the @host is missing, or the port is not a number; "
            "give postgresql://user:password@host:5432/name"
        ) from None
    return url


def _with_login_escaped(address: str) -> str:
    """A password may hold any character, so the login runs to the last @ before the options."""
    from psycopg.pq import Conninfo  # slow to load, and SQLite needs none of it

    names = "|".join(option.keyword.decode() for option in Conninfo.get_defaults())
    before_options = re.split(rf"\?(?:{names})=", address)[0]
    login, at, _ = before_options.rpartition("@")
    return ":".join(map(_escaped, login.split(":", 1))) + address[len(login) :] if at else address


def _escaped(text: str) -> str:
    """`%40` stands for @, unless the rest shows that nothing here was escaped."""
    meant = unquote(text, errors="surrogateescape")
    as_typed = re.search("@|%(?![0-9A-Fa-f]{2})", text) or not meant.isprintable()
    return quote(text if as_typed else meant, safe="")


def parse_credential(text: str) -> str:
    if re.search(rf"[\s{_QUOTES}]", text):
        raise ValueError("it holds a space, a comment or a stray quote; give the value alone")
    return text


def parse_hosts(text: str | frozenset[str]) -> frozenset[str]:
    if not isinstance(text, str):
        return text
    # Spaces fall inside a number, so without a comma only its + starts the next.
    entries = [entry for entry in re.split(r"[,;\n]|(?=\+)", text) if re.search(r"\w", entry)]
    if not entries:  # or a slip would let anyone host
        raise ValueError("give numbers like +12025550101,+12025550102, or leave it empty")
    hosts = set()
    for place, entry in enumerate(entries, 1):
        try:
            hosts.add(e164(entry))
        except ValueError as error:
            raise ValueError(f"number {place}: {error}") from None
    return frozenset(hosts)


def unquoted(values: dict[str, Any]) -> dict[str, Any]:
    """`docker run --env-file` passes on the quotes that a shell or `.env` would take off."""
    bare = {}
    for name, value in values.items():
        if isinstance(value, dict):
            value = unquoted(value)
        elif isinstance(value, str):
            quoted = _QUOTED.fullmatch(value.strip())
            value = (quoted[1][1:-1] if quoted else value).strip()
        if value != "":
            bare[name] = value
    return bare


def parse_countries(text: str | frozenset[str]) -> frozenset[str]:
    if not isinstance(text, str):
        return text
    codes = frozenset(text.upper().replace(",", " ").split())
    if unknown := codes - phonenumbers.SUPPORTED_REGIONS:
        raise ValueError(f"{min(unknown)} is not a country code; give codes like CA")
    return codes


def parse_quiet_hours(text: str | Quiet | None) -> Quiet | None:
    """Read `22-7`, `10pm to 7am` or `off`."""
    if not isinstance(text, str):
        return text
    if text.strip().lower() in ("off", "none"):
        return None
    if found := _QUIET.fullmatch(text.strip()):
        start, end = _hour(*found.group(1, 2)), _hour(*found.group(3, 4))
        if max(start, end) <= 24 and 0 < (end - start) % 24 <= MAX_QUIET_HOURS:
            return start % 24, end % 24
    raise ValueError(f"give whole hours at most {MAX_QUIET_HOURS} apart, like 21-8, or off")


def _hour(digits: str, half: str | None) -> int:
    if half is None or int(digits) > 12:
        return int(digits)
    return int(digits) % 12 + (12 if half.lower() == "p" else 0)
