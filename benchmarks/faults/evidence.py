"""What one seat sent, was told and was shown, to be held against the database afterwards."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from benchmarks.support.client import Page

REFUSAL = re.compile(r'id="live-notice" data-command="([^"]*)" data-code="(\w+)"[^>]*>([^<]*)')
SEATS = re.compile(r'<ul class="seats">(.*?)</ul>', re.DOTALL)
SIGN = re.compile(r'seat-sign ([\w-]+)"')
# The move may be tried again: the database failed, and not the move.
UNSAVED = "unsaved"


class Sent(NamedTuple):
    command: str
    version: int
    move: str


class Shown(NamedTuple):
    version: int
    table: str
    hand: str


@dataclass
class Evidence:
    sent: dict[str, Sent] = field(default_factory=dict)
    confirmed: set[str] = field(default_factory=set)
    refused: dict[str, str] = field(default_factory=dict)
    shown: set[Shown] = field(default_factory=set)
    last_shown: Shown | None = None
    unsaved: int = 0

    @property
    def unanswered(self) -> list[Sent]:
        answered = {*self.confirmed, *self.refused}
        return [sent for sent in self.sent.values() if sent.command not in answered]


class RecordingPage(Page):
    """One connection of a seat. Like a browser, it repeats an unanswered move before all else."""

    def __init__(self, cookie: str, evidence: Evidence | None = None) -> None:
        super().__init__(cookie)
        self.evidence = evidence or Evidence()
        self.seats = ""
        self.frames = 0

    @property
    def signs(self) -> list[str]:
        """For each person in turn: here, away or stand-in."""
        return SIGN.findall(self.seats)

    @property
    def is_between_rounds(self) -> bool:
        return self.stage == "play" and "aria-current" not in self.seats

    async def send_move(self, sent: Sent) -> None:
        await self.send("move", **sent._asdict())

    async def beat(self) -> None:
        for sent in self.evidence.unanswered:
            await self.send_move(sent)
        await super().beat()

    def hear(self, frame: str) -> None:
        super().hear(frame)
        evidence, position = self.evidence, self.position
        self.frames += 1
        if found := SEATS.search(frame):
            self.seats = found[1]
        if self.confirmed:
            evidence.confirmed.add(self.confirmed)
        if found := REFUSAL.search(frame):
            command, code, text = found.groups()
            if code == UNSAVED:
                evidence.unsaved += 1
            else:
                evidence.refused[command] = text
        self.notice = ""
        if "hand" in position:
            evidence.last_shown = Shown(position["version"], position["table"], position["hand"])
            evidence.shown.add(evidence.last_shown)
