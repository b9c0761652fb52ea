"""The things that can be changed on the preview, in an organiser's words."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.web.text import digits, facts, isolate
from scorepad.leagues.models import League
from scorepad.leagues.people.members import free_name

from .importing.decisions import Decisions, Verdict
from .importing.people import Person
from .importing.preview import Correction, Preview
from .reading.files.grid import text_of
from .reading.files.text import alphabets
from .reading.understood import Ambiguous, Column, Reading, Role, Spot, column_letter, shorten

# Past this many entries in all the lists of members together, names are typed instead.
MOST_OPTIONS = 5000


@dataclass(frozen=True)
class Control:
    option: str
    label: str
    value: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    key: str = ""
    hint: str = ""
    # "chips", "select", "text", "number" or "date"
    shape: str = "select"
    asked: bool = False

    @property
    def id(self) -> str:
        """The same each time that it is rendered, so that the focus stays."""
        return f"{'asked' if self.asked else 'choice'}-{self.option}-{self.key.encode().hex()[:80]}"


class FirstRows(NamedTuple):
    """The top of the sheet, with the control for each column's role."""

    columns: list[tuple[Column, Control]]
    rows: list[tuple[Spot, list[tuple[Column, str]]]]


def questions(preview: Preview) -> list[Control]:
    """What must be answered first. Sheets have a control of their own."""
    problem = preview.reading.problem
    if not isinstance(problem, Ambiguous) or problem.option == "sheets":
        return []
    if problem.option == "roles":
        return [_doubt(column) for column in preview.reading.columns.values() if column.answers]
    shape = "number" if not problem.answers else "chips" if len(problem.answers) < 8 else "select"
    key = problem.key or "asked"
    return [
        Control(problem.option, str(problem), "", problem.answers, key, shape=shape, asked=True)
    ]


def _doubt(column: Column) -> Control:
    label = _("“%(heading)s”: %(question)s")
    label %= {"heading": isolate(_heading(column)), "question": column.reason}
    answers = {str(role): role_labels()[role] for role in column.answers}
    hint = facts(*map(isolate, examples_of(column)))
    return Control("roles", label, "", answers, column.key, hint, "chips", asked=True)


def main_controls(preview: Preview, decisions: Decisions, league: League) -> list[Control]:
    reading, controls = preview.reading, []
    if "game" in reading.settled and len(reading.games) > 1:
        games = {name: name for name in reading.games}
        controls.append(Control("game", _("Game"), reading.settled["game"], games))
    scores = reading.settled.get("cells", "scores") == "scores"
    if reading.typed and scores and (preview.people or decisions.lowest_wins):
        answers = {"false": _("Highest"), "true": _("Lowest")}
        chosen = "true" if decisions.lowest_wins else "false"
        controls.append(
            Control("lowest_wins", _("Which score wins?"), chosen, answers, shape="chips")
        )
    if preview.undated:
        day = decisions.day or league.today().isoformat()
        controls.append(Control("day", _("Date for matches that have none"), day, shape="date"))
    return controls


def reading_controls(preview: Preview, decisions: Decisions) -> list[Control]:
    """Each is offered where it made a difference, or has been set."""
    reading = preview.reading
    offers = {
        "dates": (
            _("Dates"),
            {
                "dmy": _("Day, month, year"),
                "mdy": _("Month, day, year"),
                "ymd": _("Year, month, day"),
                "persian": _("Persian year, month, day"),
            },
        ),
        "year": (_("Year, where a date has none"), {}),
        "decimal": (
            _("Numbers"),
            {"point": _("1,250.5 (decimal point)"), "comma": _("1.250,5 (decimal comma)")},
        ),
        "cells": (
            _("The players’ cells hold"),
            {
                "scores": _("Scores"),
                "places": _("Places: 1 is the winner"),
                "wins": _("Wins and losses"),
                "winners": _("Only the winners: empty means “lost”"),
            },
        ),
        "names_run": (
            _("The headings run"),
            {"across": _("Across the top"), "down": _("Down the side")},
        ),
        "header_row": (_("Which row (or column) holds the headings"), {}),
    }
    controls = []
    for option, (label, answers) in offers.items():
        value = str(getattr(decisions, option) or reading.settled.get(option, ""))
        if value or (
            reading.problem and reading.problem.option == option and not questions(preview)
        ):
            shape = "select" if answers else "number"
            shown = value if answers else digits(value)
            controls.append(Control(option, label, shown, answers, shape=shape))
    if reading.encoding:
        answers = {reading.encoding: reading.encoding} | alphabets()
        controls.append(Control("encoding", _("Alphabet"), reading.encoding, answers))
    return controls


def role_labels() -> dict[str, str]:
    return {
        Role.PLAYER: _("A player"),
        Role.IGNORED: _("Not needed"),
        Role.DATE: _("The date"),
        Role.NAME: _("Players’ names"),
        Role.SCORE: _("Their scores"),
        Role.TOTAL: _("Running totals"),
        Role.PLACE: _("Finishing order"),
        Role.WINNER: _("The winner"),
        Role.PLAYED: _("Played or not"),
        Role.LIST: _("Several players"),
        Role.MATCH: _("Match number"),
        Role.ROUND: _("Round number"),
        Role.GAME: _("Which game"),
        Role.NOTE: _("A note"),
    }


def examples_of(column: Column) -> list[str]:
    return [shorten(text_of(cell), 20) for cell in dict.fromkeys(column.cells)][:3]


def _heading(column: Column) -> str:
    return column.heading or _("column %(letter)s") % {"letter": column_letter(column.index)}


def sheet_of(reading: Reading) -> FirstRows:
    columns, labels = list(reading.columns.values()), role_labels()
    controls = [Control("roles", _heading(c), c.role, labels, c.key) for c in columns]
    rows = [
        (spot, [(column, cells.get(column.key, "")) for column in columns])
        for spot, cells in reading.first_rows.items()
    ]
    return FirstRows(list(zip(columns, controls, strict=True)), rows)


def name_controls(people: list[Person], league: League) -> list[tuple[Person, Control]]:
    members = [member.name for member in league.members.people()]
    newcomers = list(dict.fromkeys(person.name for person in people if not person.player_id))
    typed = len(people) * (len(members) + len(newcomers)) > MOST_OPTIONS
    controls = []
    for person in people:
        answers: dict[str, str] = {}
        if not typed:
            own = free_name(league, person.written)
            answers = {own: _("New member")}
            answers |= {name: _("Member: %(name)s") % {"name": name} for name in members}
            for name in newcomers:
                answers.setdefault(name, _("The same as %(name)s") % {"name": name})
        shape = "text" if typed else "select"
        control = Control(
            "names", person.written, person.name, answers, person.written, shape=shape
        )
        controls.append((person, control))
    return controls


def verdict_control(change: Correction) -> Control:
    answers: dict[str, str] = {
        Verdict.CORRECT: _("Correct it"),
        Verdict.LEAVE: _("Keep ours"),
        Verdict.ADD: _("It is another match"),
    }
    if change.has_id:
        del answers[Verdict.ADD]
    spot = change.in_file.spot
    label = _("What to do with %(row)s") % {"row": spot}
    return Control("verdicts", label, change.verdict, answers, spot.key, shape="chips")
