"""A match's changes in words: who did what, and the values before and after."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Min, QuerySet
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.accounts.models import Player, User
from games.engine.rules import Rules
from games.engine.state import End
from games.models import Match, Seat
from games.web.rules_form import describe_rules
from games.web.text import bdi, day, digits

from .entries import Entry
from .models import Change

TITLES = {
    Change.Kind.ADD: gettext_lazy("Round %(number)s entered"),
    Change.Kind.INSERT: gettext_lazy("Round %(number)s inserted"),
    Change.Kind.EDIT: gettext_lazy("Round %(number)s corrected"),
    Change.Kind.DELETE: gettext_lazy("Round %(number)s deleted"),
    Change.Kind.PLAYERS: gettext_lazy("Players changed"),
    Change.Kind.DETAILS: gettext_lazy("Details changed"),
    Change.Kind.RESULT: gettext_lazy("Result entered"),
    Change.Kind.FINISH: gettext_lazy("Match finished early"),
    Change.Kind.STOP: gettext_lazy("Match stopped"),
    Change.Kind.RESUME: gettext_lazy("Match resumed"),
    Change.Kind.UNDO: gettext_lazy("Undone: %(change)s"),
    Change.Kind.REDO: gettext_lazy("Redone: %(change)s"),
}


@dataclass(frozen=True)
class Line:
    change: Change
    title: str
    author: str
    before: str
    after: str


def changes_of(match: Match) -> QuerySet[Change]:
    return match.changes.select_related("target", "user")


class Log:
    """A match's whole history, in one query."""

    def __init__(self, match: Match) -> None:
        # Newest first.
        self.changes = list(changes_of(match))
        self.authors = _authors(reversed(self.changes))
        # What undo and what redo would act on, each with the next one last.
        self.done: list[Change] = []
        self.undone: list[Change] = []
        for change in reversed(self.changes):
            if change.kind == Change.Kind.UNDO:
                self.undone.append(self.done.pop())
            elif change.kind == Change.Kind.REDO:
                self.done.append(self.undone.pop())
            else:
                self.done.append(change)
                self.undone.clear()


def title_of(change: Change) -> str:
    return str(TITLES[Change.Kind(change.kind)]) % {
        "number": digits(change.round_number),
        "change": title_of(change.target) if change.target else "",
    }


def authors_of(match: Match) -> dict[int | None, str]:
    """A name for each user id. Guests who gave none are numbered as they first wrote."""
    firsts = match.changes.values("user").annotate(first=Min("pk")).values("first")
    changes = Change.objects.filter(pk__in=firsts).select_related("user").order_by("pk")
    return _authors(changes)


def _authors(changes: Iterable[Change]) -> dict[int | None, str]:
    authors: dict[int | None, str] = {None: _("Someone who has left")}
    users = dict.fromkeys(change.user for change in changes if change.user)
    for number, user in enumerate(users, start=1):
        numbered = _("Scorekeeper %(number)s") % {"number": digits(number)}
        authors[user.pk] = _name_of(user) or numbered
    return authors


def _name_of(user: User | None) -> str:
    return str(user) if user and (user.name or not user.is_guest) else ""


def describe(
    match: Match,
    seats: Sequence[Seat],
    changes: Iterable[Change],
    authors: Mapping[int | None, str] | None = None,
) -> list[Line]:
    authors = authors or authors_of(match)
    return [
        Line(
            change,
            title_of(change),
            _name_of(change.user) or authors.get(change.user_id, authors[None]),
            _values(change, change.before, seats),
            _values(change, change.after, seats),
        )
        for change in changes
    ]


def _values(change: Change, values: Any, seats: Sequence[Seat]) -> str:
    if not values:
        return ""
    if change.round_id:
        parts = _round(Entry.from_json(values), seats)
    elif change.kind == Change.Kind.PLAYERS:
        # Under the names that they have today, as on the sheet.
        players = Player.objects.in_bulk([row["player"] for row in values])
        parts = [bdi(players.get(row["player"], row["name"])) for row in values]
    elif change.kind == Change.Kind.RESULT:
        given = [(seat, values[str(seat.pk)]) for seat in seats]
        parts = [_given(seat, *result) for seat, result in given if result != [None, None]]
    else:
        parts = _details(values)
    return format_html_join(pgettext("separator", " · "), "{}", ([part] for part in parts))


def _named(seat: Seat, number: object, note: str = "") -> SafeString:
    figure = format_html('{} <span dir="ltr">{}</span>', bdi(seat.name), digits(number))
    return format_html("{} ({})", figure, note) if note else figure


def _round(entry: Entry, seats: Sequence[Seat]) -> list[str]:
    ending = _("went out") if entry.end is End.OUT else _("knocked")
    hands: list[str] = [
        _named(seat, entry.hands[seat.pk].value, ending if seat.pk == entry.by else "")
        for seat in seats
    ]
    return [*hands, _("The stock ran out")] if entry.end is End.STOCK else hands


def _given(seat: Seat, total: float | None, place: int | None) -> str:
    return _named(seat, total, _("place %(place)s") % {"place": digits(place)} if place else "")


def _details(values: dict[str, Any]) -> list[str]:
    parts = []
    if "played_on" in values:
        parts.append(day(datetime.date.fromisoformat(values["played_on"])))
    if "first_dealer" in values:
        seat = digits(values["first_dealer"] + 1)
        parts.append(_("Seat %(number)s deals first") % {"number": seat})
    if "rule_values" in values:
        changes = describe_rules(Rules.from_dict(values["rule_values"]))
        parts += [f"{label}: {value}" for label, value in changes] or [_("Standard rules")]
    return parts
