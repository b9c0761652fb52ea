"""The list of a league's matches, and searches in it."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.figures import share_of

from ..access import for_viewers
from ..matches.finding import SELECTIONS, Search
from ..models import Entry, League
from ..models.league import Scoring
from ..people.spellings import player_ids
from ..permissions import ORGANISE
from ..standings.columns import percent
from .common import chosen, season_context, show

MATCHES_A_PAGE = 30


class Worth(NamedTuple):
    """What one match gave one player."""

    share: str
    rounds_won: int
    league_points: int


class Line(NamedTuple):
    entry: Entry
    worth: Worth | None


def _worth(entry: Entry, own: list[int], scoring: Scoring) -> Worth | None:
    seats = entry.match.seats.all()
    places = [seat.place or 0 for seat in seats]
    for seat in seats:
        if seat.player_id in own and seat.place:
            share = percent(share_of(seat.place, places))
            return Worth(share, seat.rounds_won, scoring.points_for(seat.place))
    return None


@require_safe
@for_viewers
def index(request: HttpRequest, league: League) -> HttpResponse:
    season = chosen(request, "season", league.seasons.all())
    member, against = (
        chosen(request, name, league.members.filter(hidden=False)) for name in ("player", "against")
    )
    only = request.GET.get("only", "")
    search = Search(league, season, member and member.person, against and against.person, only)
    deleted = league.entries.filter(deleted=True, hidden=False).during(season)
    if only == "deleted" and not request.user.has_perm(ORGANISE, league):
        raise PermissionDenied
    entries = deleted if only == "deleted" else search.entries()
    page = Paginator(entries.with_seats().reverse(), MATCHES_A_PAGE).get_page(
        request.GET.get("page")
    )
    own = player_ids(search.member) if search.member else []
    scoring = season.scoring if season else league
    context = season_context(league, season) | {
        "search": search,
        "selection": SELECTIONS.get(only, SELECTIONS[""]),
        "page": page,
        "lines": [Line(entry, _worth(entry, own, scoring)) for entry in page],
        "scoring": scoring,
        "has_deleted": deleted.exists(),
    }
    return show(request, league, "matches", "matches", **context)
