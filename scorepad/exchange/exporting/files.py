"""The files that a league can be written as."""

from games.models import Move
from scorepad.leagues.models import League, Season

from . import tables
from .archive import write_league
from .records import write_records

CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
CONTENT_TYPES = {
    "matches.jsonl": "application/jsonl; charset=utf-8",
    "matches.csv": CSV,
    "matches.xlsx": XLSX,
    "standings.csv": CSV,
    "standings.xlsx": XLSX,
    "league.zip": "application/zip",
}


def write_file(name: str, league: League, season: Season | None = None) -> bytes:
    """`name` is one of `CONTENT_TYPES`. Only standings are by season."""
    if name == "league.zip":
        return write_league(league)
    if name == "matches.jsonl":
        return write_records(league)
    what, kind = name.split(".")
    rows = tables.match_rows(league) if what == "matches" else tables.standing_rows(league, season)
    return tables.write_csv(rows) if kind == "csv" else tables.write_xlsx(rows, what.title())


def is_small(league: League) -> bool:
    """Whether all of the league can be gone through in about a tenth of a second."""
    moves = Move.objects.filter(round__match__entry__league=league)
    return not league.entries.all()[150:].exists() and not moves[1000:].exists()
