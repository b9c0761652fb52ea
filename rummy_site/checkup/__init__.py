"""The checks of the `checkup` command. Each says what it found and, if need be, what to do."""

from enum import StrEnum
from typing import NamedTuple

PATIENCE: float = 10


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    PROBLEM = "PROBLEM"


class Finding(NamedTuple):
    verdict: Verdict
    words: str


def ok(words: str) -> Finding:
    return Finding(Verdict.OK, words)


def note(words: str) -> Finding:
    return Finding(Verdict.NOTE, words)


def problem(words: str) -> Finding:
    return Finding(Verdict.PROBLEM, words)
