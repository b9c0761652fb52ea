"""What a person may decide about a file, and what was understood from it."""

import datetime
import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.record import Record
from games.web.text import digits, name_key

NOTE_LENGTH = 500
# Which match a row with no number is part of.
JOINS = ("above", "below", "neither")


class Role(StrEnum):
    """What a column holds."""

    DATE = "date"
    MATCH = "match"  # What tells the rows of one match from the next.
    ROUND = "round"
    GAME = "game"
    NAME = "name"
    SCORE = "score"
    TOTAL = "total"  # A running one.
    PLACE = "place"  # Or names, in the order in which they finished.
    WINNER = "winner"
    PLAYED = "played"
    NOTE = "note"
    PLAYER = "player"  # The results of the player named in its heading.
    LIST = "list"  # Several players in a cell, perhaps with their results.
    IGNORED = "ignored"


class Spot(NamedTuple):
    """A row as its owner sees it, counted from 1. In a sheet read sideways, a column."""

    row: int
    sheet: str = ""
    sideways: bool = False

    def __str__(self) -> str:
        if self.sideways:
            line = _("column %(letter)s") % {"letter": column_letter(self.row - 1)}
        else:
            line = _("row %(number)s") % {"number": digits(self.row)}
        if not self.sheet:
            return line
        return _("sheet “%(sheet)s”, %(row)s") % {"sheet": self.sheet, "row": line}

    @property
    def key(self) -> str:
        return f"{self.sheet}!{self.row}" if self.sheet else str(self.row)


def column_letter(index: int) -> str:
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


@dataclass(frozen=True)
class Choices:
    """Answers given on the page or as options. Whatever is empty is worked out from the file."""

    encoding: str = ""
    sheets: list[str] = field(default_factory=list)
    all_sheets: bool = False
    game: str = ""
    header_row: int | None = None
    names_run: str = ""  # "across" or "down"
    players: list[str] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)  # By `Column.key`.
    # The roles in a league's latest sheets, by the `alias_of` each key.
    remembered: list[dict[str, str]] = field(default_factory=list)
    joins: dict[str, str] = field(default_factory=dict)  # One of `JOINS`, by `Spot.key`.
    dates: str = ""  # "dmy", "mdy", "ymd" or "persian"
    year: int | None = None
    decimal: str = ""  # "comma" or "point"
    cells: str = ""  # "scores", "places", "wins" or "winners"
    lowest_wins: bool = False
    skip: list[str] = field(default_factory=list)  # By `Spot.key`.
    keep: list[str] = field(default_factory=list)


class Unreadable(Exception):
    """Why a file cannot be imported. `option` may help, or leaving out the row at `spot`."""

    def __init__(self, message: str, option: str = "", spot: Spot | None = None) -> None:
        super().__init__(message)
        self.option = option
        self.spot = spot


class Ambiguous(Unreadable):
    """A question that only the file's owner can answer, with each answer and its label.

    `key` is the row or name that it is about. For the option "roles", the columns hold the doubts.
    """

    def __init__(
        self, message: str, option: str = "", answers: dict[str, str] | None = None, key: str = ""
    ) -> None:
        super().__init__(message, option)
        self.answers, self.key = answers or {}, key


@dataclass(slots=True, eq=False)
class Column:
    index: int
    key: str
    heading: str
    # What its heading speaks of, and of whom: "score" and "North" in "North points".
    topic: str = ""  # "?" for an unknown word that several people have.
    owner: str = ""
    stem: str = ""  # What "Sets 1" and "Sets 2" share.
    # Its first cells that say anything, what most of them are, and the numbers or names in them.
    cells: list[str | float] = field(default_factory=list)
    kind: str = ""  # "number", "figures" (several in a cell), "date", "time", "mark" or "text"
    marks: bool = False  # All say yes or no, if only as 1 and 0.
    numbers: list[float] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    role: Role = Role.IGNORED
    # A person gave the role, so no guess changes or doubts it.
    chosen: bool = False
    # Why it is ignored or in doubt, and the roles that would settle it, the likeliest first.
    reason: str = ""
    answers: tuple[Role, ...] = ()

    @property
    def label(self) -> str:
        """What an option calls it."""
        if self.heading and self.key == name_key(self.heading):
            return self.heading
        return f"column {column_letter(self.index)}"

    def propose(self, role: Role, reason: str = "") -> None:
        if not self.chosen:
            self.role, self.reason, self.answers = role, reason, ()

    def doubt(self, reason: str, *answers: Role) -> None:
        if not self.chosen:
            self.role, self.reason = answers[0], reason
            self.answers = tuple(dict.fromkeys(answers + self.answers))

    def ask(
        self, question: str, role: Role, likely: bool = True, otherwise: Role = Role.IGNORED
    ) -> None:
        self.doubt(question, *((role, otherwise) if likely else (otherwise, role)))


@dataclass(frozen=True, slots=True)
class Extras:
    """What a league knows of a match beyond its record."""

    computers: dict[str, str] = field(default_factory=dict)  # Their levels, by name.
    excluded: bool = False
    deleted: bool = False
    note: str = ""


class Found(NamedTuple):
    """A match, with the totals and places that it comes to."""

    spot: Spot
    record: Record
    totals: tuple[float, ...] | None
    places: tuple[int, ...]
    extras: Extras = Extras()
    # What the sheet numbers it.
    number: str = ""


class LeftOut(NamedTuple):
    spot: Spot
    reason: str
    text: str = ""
    can_keep: bool = False


@dataclass
class Reading:
    """Filled in as reading goes, so that a refusal still shows how far it came."""

    kind: str = ""  # "text", "workbook", "bgstats" or "records"
    encoding: str = ""
    # False of this site's own exports, whose names are taken letter for letter.
    typed: bool = True
    games: list[str] = field(default_factory=list)
    # The sheets to choose from, and those that were read.
    parts: list[str] = field(default_factory=list)
    parts_read: list[str] = field(default_factory=list)
    columns: dict[str, Column] = field(default_factory=dict)
    # The sheet's first rows, each with its cells by `Column.key`.
    first_rows: dict[Spot, dict[str, str]] = field(default_factory=dict)
    # The value that each choice came to, where it mattered.
    settled: dict[str, str] = field(default_factory=dict)
    found: list[Found] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    warnings: dict[str, list[Spot]] = field(default_factory=dict)
    problem: Unreadable | None = None

    def warn(self, message: str, spot: Spot | None = None) -> None:
        spots = self.warnings.setdefault(message, [])
        if spot and spot not in spots[-1:]:
            spots.append(spot)

    def leave_out(self, spot: Spot, reason: str, text: str = "", can_keep: bool = False) -> None:
        self.left_out.append(LeftOut(spot, reason, text, can_keep))

    def skips(self, spot: Spot, choices: Choices, text: str = "") -> bool:
        """Leave the row out if that was asked for."""
        if spot.key in choices.skip:
            self.leave_out(spot, _("Left out at your request."), text, can_keep=True)
        return spot.key in choices.skip

    def put_oldest_first(self) -> None:
        """Within a day the file's order holds, turned round if the file runs newest first."""
        days = [found.record.date or datetime.date.max for found in self.found]
        if days and days[0] > days[-1] and days == sorted(days, reverse=True):
            self.found.reverse()
        self.found.sort(key=lambda found: found.record.date or datetime.date.max)


def shorten(text: str, length: int = 60) -> str:
    """A file's text, fit to be quoted on one line."""
    shown = text if len(text) <= length else text[: length - 1] + "…"
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", shown)


def refusal_at(spot: Spot, cause: str, option: str = "", *, skippable: bool = True) -> Unreadable:
    message = _("In %(row)s: %(cause)s") % {"row": spot, "cause": cause}
    return Unreadable(message, option, spot if skippable else None)
