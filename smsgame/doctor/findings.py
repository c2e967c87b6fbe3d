"""What a check has to say."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # worth knowing, but the game can be played
    FAIL = "FAIL"
    SKIP = "skip"  # an earlier failure is in the way


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    subject: str
    text: str  # for a failure, ends with how to fix it


def ok(subject: str, text: str) -> Finding:
    return Finding(Verdict.OK, subject, text)


def fail(subject: str, text: str) -> Finding:
    return Finding(Verdict.FAIL, subject, text)


def skipped(*subjects: str) -> list[Finding]:
    return [Finding(Verdict.SKIP, subject, "Not checked.") for subject in subjects]
