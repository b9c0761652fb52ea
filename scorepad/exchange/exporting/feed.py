"""A league's standings, matches and competitions as JSON, for a club's own site."""

from django.core.paginator import Paginator

from games.accounts.links import links_to
from games.accounts.models import Link
from games.engine.record_json import plain_number
from scorepad.leagues.models import Entry, League, Night, Season
from scorepad.leagues.nights.state import State
from scorepad.leagues.nights.values import Table
from scorepad.leagues.standings.sheet import plain_rows
from scorepad.leagues.standings.table import standings

from .records import Json

FEED_ROLE = "league-feed"
PAGE_SIZE = 100


def feed_link(league: League) -> Link | None:
    return links_to(league).filter(role=FEED_ROLE).first()


def feed_of(league: League, season: Season | None, page_number: str | None) -> Json:
    table = standings(league, season)
    entries = league.entries.counted().during(season).with_seats().select_related("sitting")
    nights = league.nights.all()
    if season:
        nights = nights.filter(day__range=(season.first_day, season.last_day))
    page = Paginator(entries.reverse(), PAGE_SIZE).get_page(page_number)
    return {
        "league": league.name,
        "season": season and season.name,
        "seasons": [
            {"name": each.name, "first_day": each.first_day, "last_day": each.last_day}
            for each in league.seasons.all()
        ],
        "ranking": table.scoring.ranking,
        "standings": plain_rows(table),
        "competitions": [_summary(night) for night in nights],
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
        "competition": entry.sitting and entry.sitting.night_id,
    }


def competition_of(night: Night) -> Json:
    """One in full. Who has answered a planned night is left out: it says where they will be."""
    state = State(night)
    return _summary(night) | {
        "podium": [{"place": place, "player": member.name} for place, member in state.podium],
        "standings": [
            {
                "place": line.place,
                "player": line.member.name,
                "score": line.score,
                "played": line.played,
                "won": line.won,
                "points": plain_number(line.points),
            }
            for line in state.standings
        ],
        "games": [
            {
                "number": game.number,
                "stage": game.sitting.stage or None,
                "tables": [_table(table) for table in game.tables],
            }
            for game in state.games
            if game.sitting.started
        ],
    }


def _summary(night: Night) -> Json:
    return {
        "id": night.pk,
        "format": night.format,
        "name": night.name or None,
        "date": night.day,
        "time": night.starts_at,
        "state": "planned" if night.planned else "ended" if night.ended else "under_way",
    }


def _table(table: Table) -> Json:
    return {
        "number": table.number,
        "due": table.due,
        "match": table.entry and table.entry.record_id,
        "players": [seat.member.name for seat in table.seats],
        "places": [seat.place for seat in table.seats],
        "forfeited": [seat.member.name for seat in table.seats if seat.forfeited],
    }
