"""The rules as HTML, from the one place where they are written."""

import re
from collections.abc import Callable
from typing import Self

from markdown_it import MarkdownIt
from markupsafe import Markup
from msgspec import Struct

import templates

SOURCE = templates.ROOT.parent / "docs" / "rules.md"  # the one page of the docs that is installed

_CASES_GO_HERE = re.compile(r"<!--.*?-->\s*<p>.*?</p>", re.DOTALL)
# What Markdown has no way to say.
_STYLING: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"<strong>Ruling:?</strong>": "<mark>Ruling</mark>",
    r"<strong>Departure:?</strong>": '<mark class="departure">Departure</mark>',
    r"<(/?)code>": r"<\1kbd>",
    r"<th>(Red|Purple|Green|Blue)<": lambda found: f'<th class="{found[1].lower()}">{found[1]}<',
}


class Rulebook(Struct, frozen=True):
    opening: Markup
    sections: dict[str, str]  # each one's heading, by its anchor
    before_cases: Markup
    after_cases: Markup

    @classmethod
    def load(cls) -> Self:
        html = MarkdownIt("commonmark").enable("table").render(SOURCE.read_text("utf-8"))
        for pattern, styled in _STYLING.items():
            html = re.sub(pattern, styled, html)
        sections = {_anchor(title): title for title in re.findall(r"<h2>(.*?)</h2>", html)}
        opening = html[: html.index("<h2>")]
        body = re.sub(r"<h2>(?=(.*?)</h2>)", _with_anchor, html.removeprefix(opening))
        before, after = _CASES_GO_HERE.split(body)
        return cls(Markup(opening), sections, Markup(before), Markup(after))


def _anchor(title: str) -> str:
    return title.lower().replace(" ", "-")


def _with_anchor(heading: re.Match[str]) -> str:
    return f'<h2 id="{_anchor(heading[1])}">'
