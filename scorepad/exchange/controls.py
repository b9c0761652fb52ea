"""The things that can be changed on the preview, in an organiser's words."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.web.text import digits, isolate
from scorepad.leagues.models import League
from scorepad.leagues.people.members import free_name

from .importing.decisions import Decisions, Verdict
from .importing.people import Person
from .importing.preview import Correction, Preview
from .reading.files.text import alphabets
from .reading.understood import Ambiguous, Column, Role, column_letter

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

    @property
    def id(self) -> str:
        """The same from one drawing to the next, so that the focus stays."""
        return f"choice-{self.option}-{self.key.encode().hex()[:80]}"


def question(preview: Preview) -> Control | None:
    """What must be answered first. Sheets have a control of their own."""
    problem = preview.reading.problem
    if not isinstance(problem, Ambiguous) or problem.option == "sheets":
        return None
    shape = "number" if not problem.answers else "chips" if len(problem.answers) < 8 else "select"
    return Control(problem.option, str(problem), answers=problem.answers, key="asked", shape=shape)


def main_controls(preview: Preview, decisions: Decisions, league: League) -> list[Control]:
    reading, controls = preview.reading, []
    if reading.kind == "bgstats" and reading.parts_read and len(reading.parts) > 1:
        games = {name: name for name in reading.parts}
        controls.append(Control("game", _("Game"), reading.parts_read[0], games))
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
            reading.problem and reading.problem.option == option and not question(preview)
        ):
            shape = "select" if answers else "number"
            shown = value if answers else digits(value)
            controls.append(Control(option, label, shown, answers, shape=shape))
    if reading.encoding:
        answers = {reading.encoding: reading.encoding} | alphabets()
        controls.append(Control("encoding", _("Alphabet"), reading.encoding, answers))
    return controls


def column_control(column: Column) -> Control:
    roles: dict[str, str] = {
        Role.PLAYER: _("A player"),
        Role.DATE: _("The date"),
        Role.IGNORED: _("Not needed"),
        Role.WINNER: _("The winner"),
        Role.NAME: _("Players’ names"),
        Role.SCORE: _("Their scores"),
        Role.PLACE: _("Their places"),
        Role.MATCH: _("Match number"),
    }
    label = column.heading or _("column %(letter)s") % {"letter": column_letter(column.index)}
    examples = map(isolate, column.examples)
    hint = column.reason or pgettext("separator", " · ").join(examples)
    return Control("roles", label, column.role, roles, column.key, hint)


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
