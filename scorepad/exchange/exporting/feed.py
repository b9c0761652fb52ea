"""A league's standings and matches as JSON, for a club's own site."""

from django.core.paginator import Paginator

from games.accounts.links import links_to
from games.accounts.models import Link
from games.engine.record_json import plain_number
from scorepad.leagues.models import Entry, League, Season
from scorepad.leagues.standings.sheet import plain_rows
from scorepad.leagues.standings.table import standings

from .records import Json

FEED_ROLE = "league-feed"
PAGE_SIZE = 100


def feed_link(league: League) -> Link | None:
    return links_to(league).filter(role=FEED_ROLE).first()


def feed_of(league: League, season: Season | None, page_number: str | None) -> Json:
    table = standings(league, season)
    entries = league.entries.counted().during(season).with_seats().reverse()
    page = Paginator(entries, PAGE_SIZE).get_page(page_number)
    return {
        "league": league.name,
        "season": season and season.name,
        "seasons": [
            {"name": each.name, "first_day": each.first_day, "last_day": each.last_day}
            for each in league.seasons.all()
        ],
        "ranking": table.scoring.ranking,
        "standings": plain_rows(table),
        "matches": [_match(entry) for entry in page],
        "match_count": page.paginator.count,
        "page": page.number,
        "pages": page.paginator.num_pages,
    }


def _match(entry: Entry) -> Json:
    seats = entry.match.seats.all()
    return {
        "id": entry.record_id,
        "date": entry.day,
        "players": [seat.player.person.name for seat in seats],
        "totals": [plain_number(seat.total) for seat in seats],
        "places": [seat.place for seat in seats],
    }
