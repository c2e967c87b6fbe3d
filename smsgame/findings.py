"""What one of `smsgame doctor`'s checks has to say, and what a server says of itself."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import BaseModel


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


class ServerHealth(BaseModel):
    """A server's answer at `/healthz`."""

    ok: bool
    problems: list[str]
    instance: str

    @property
    def complaint(self) -> str:
        problems = "; ".join(problem.rstrip(".") for problem in self.problems)
        return f"The server says: {problems}. Read its log."


def ok(subject: str, text: str) -> Finding:
    return Finding(Verdict.OK, subject, text)


def note(subject: str, text: str) -> Finding:
    return Finding(Verdict.NOTE, subject, text)


def fail(subject: str, text: str) -> Finding:
    return Finding(Verdict.FAIL, subject, text)


def skipped(*subjects: str) -> list[Finding]:
    return [Finding(Verdict.SKIP, subject, "Not checked.") for subject in subjects]
