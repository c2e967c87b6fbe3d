"""Promises of docs/architecture.md that the import contracts cannot hold."""

import re
from pathlib import Path

import pytest

import smsgame

ROOT = Path(smsgame.__file__).parent


@pytest.mark.parametrize(
    ("code", "homes"),
    [
        (r"\.wait\b[^=\n(]* = ", {"table/waiting.py"}),
        (r"\bflow\.settle\(", {"service/finishing.py"}),
        (r"= Statement\(", {"store/statements.py"}),
    ],
)
def test_it_is_done_in_one_place(code, homes):
    found = {path for path in ROOT.rglob("*.py") if re.search(code, path.read_text("utf-8"))}
    assert {path.relative_to(ROOT).as_posix() for path in found} == homes
