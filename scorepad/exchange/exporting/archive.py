"""A whole league as a zip file: its settings, members and seasons, records and competitions."""

import io
import json
import zipfile

from games.models import Match
from scorepad.leagues.models import League, Season
from scorepad.leagues.models.league import Scoring

from ..reading.files.archive import LEAGUE_PART
from .competitions import competitions_of
from .records import Json, line_of, matches_in, record_json

FORMAT = "carousel-rummy-league/1"
MATCHES_PART = "matches.jsonl"
COMPETITIONS_PART = "competitions.jsonl"


def write_league(league: League) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(MATCHES_PART, "w") as part:
            for match in matches_in(league.entries.filter(hidden=False)):
                # Under the spellings that they were played by, so that a merge can still be undone.
                players = [seat.player.name for seat in match.seats.all()]
                part.write(line_of(record_json(match) | {"players": players}))
        archive.writestr(COMPETITIONS_PART, b"".join(map(line_of, competitions_of(league))))
        archive.writestr(LEAGUE_PART, json.dumps(_settings(league), ensure_ascii=False, indent=1))
    return file.getvalue()


def _settings(league: League) -> Json:
    members = league.members.filter(hidden=False).select_related("player__merged_into")
    return {
        "format": FORMAT,
        "name": league.name,
        "time_zone": league.time_zone,
        "rules": league.rule_values,
        **_scoring(league),
        "inactive_after": league.inactive_after,
        "members": [
            {
                "name": member.name,
                "merged_into": member.player.merged_into and member.player.merged_into.name,
                "retired": member.retired,
                "pinned_table": member.pinned_table,
            }
            for member in members.order_by("pk")
        ],
        "seasons": [
            {
                "name": season.name,
                "first_day": season.first_day.isoformat(),
                "last_day": season.last_day.isoformat(),
                "planned_last_day": season.planned_last_day and season.planned_last_day.isoformat(),
                "matches_on_last_day": _matches_before_closing(season),
                "closed": season.closed,
                "champions": [member.name for member in season.champions.all()],
                **_scoring(season),
            }
            for season in league.seasons.reverse()
        ],
    }


def _matches_before_closing(season: Season) -> int | None:
    """Of those in the file. None if the season has all of its last day."""
    if season.closes_after is None:
        return None
    entries = season.league.entries.filter(hidden=False).exclude(match__status=Match.Status.WAITING)
    return entries.filter(day=season.last_day, position__lte=season.closes_after).count()


def _scoring(scoring: Scoring) -> Json:
    return {name: getattr(scoring, name) for name in Scoring.FIELDS}
