"""The league's history: who changed what.

A line holds ids of players, never names, so it follows a rename or a deleted account.
"""

import datetime
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.accounts.models import Player, User
from games.web import broadcast
from games.web.text import day, digits, isolate

from .models import Change, Entry, League

WORDING = {
    "entered": _("The result was entered."),
    "brought_in": _("The match was added to the league."),
    "corrected": _("The result was corrected."),
    "reopened": _("The match was reopened."),
    "agreed_stop": _("The match was stopped, with the agreement of everyone at the table."),
    "agreed_finish": _(
        "The match was finished early, with the agreement of everyone at the table."
    ),
    "agreed_reopen": _("Everyone at the table agreed to reopen the match."),
    "let_in_season": _("The match was counted in %(season)s, which had closed that day."),
    "noted": _("The match’s note was changed."),
    "confirmed": _("It was confirmed that the match is no duplicate."),
    "redated": _("The match was moved from %(old_day)s to %(new_day)s."),
    "earlier": _("The match was moved earlier in its day."),
    "later": _("The match was moved later in its day."),
    "excluded": _("The match was left out of the standings."),
    "included": _("The match was counted again."),
    "deleted": _("The match was deleted."),
    "restored": _("The match was restored."),
    "imported": _("Matches were imported: %(count)s."),
    "import_undone": _("An import was undone."),
    "renamed": _("A member was renamed %(player)s."),
    "retired": _("%(player)s was retired."),
    "returned": _("%(player)s came back from retirement."),
    "merged": _("%(player)s was merged into %(other)s."),
    "unmerged": _("%(player)s was separated from %(other)s again."),
    "claimed": _("The claim to the name %(player)s was accepted."),
    "released": _("%(player)s was disconnected from their account."),
    "appointed": _("An organiser was appointed."),
    "dismissed": _("An organiser was removed."),
    "let_in": _("An organiser came in by the server’s link."),
    "season_saved": _("%(season)s was set to run from %(first_day)s to %(last_day)s."),
    "season_closed": _("%(season)s was closed."),
    "season_reopened": _("%(season)s was reopened."),
    "season_deleted": _("%(season)s was deleted."),
    "scoring": _("The way of ranking was changed."),
    "details": _("The league’s name, time zone or house rules were changed."),
    "published": _("The public page was turned on."),
    "unpublished": _("The public page was turned off."),
    "link_replaced": _("A link was replaced."),
}


class Score(NamedTuple):
    name: str
    total: float
    place: int | None


class Told(NamedTuple):
    change: Change
    sentence: str
    before: list[Score]
    after: list[Score]


def log(subject: League | Entry, action: str, by: User | None, **details: Any) -> None:
    """Add a line, and redraw the league's pages. `details` fill in the action's wording."""
    league, entry = (subject.league, subject) if isinstance(subject, Entry) else (subject, None)
    Change.objects.create(league=league, entry=entry, user=by, action=action, details=details)
    broadcast.changed(league)


def tell(changes: Iterable[Change]) -> list[Told]:
    changes = list(changes)
    ids = [pk for change in changes for pk in _player_ids(change.details)]
    names = {
        pk: player.label if player.bot else player.name
        for pk, player in Player.objects.in_bulk(ids).items()
    }
    return [
        Told(
            change,
            str(WORDING[change.action])
            % {key: _word(key, value, names) for key, value in change.details.items()},
            _scores(change.details.get("before", []), names),
            _scores(change.details.get("after", []), names),
        )
        for change in changes
    ]


def _player_ids(details: dict[str, Any]) -> list[int]:
    seats = [*details.get("before", []), *details.get("after", [])]
    return [seat[0] for seat in seats] + [
        details[key] for key in ("player", "other") if key in details
    ]


def _word(key: str, value: Any, names: dict[int, str]) -> str:
    if key.endswith("_day"):
        return day(datetime.date.fromisoformat(value))
    if key == "count":
        return digits(value)
    name = names.get(value, _("A former member")) if key in ("player", "other") else value
    return isolate(name)


def _scores(seats: list[list[Any]], names: dict[int, str]) -> list[Score]:
    return [
        Score(names.get(pk, str(_("A former member"))), total, place)
        for pk, total, place, _rounds in seats
    ]
