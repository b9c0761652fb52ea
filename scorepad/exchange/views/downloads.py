"""Files to download, and the feed for a club's own site."""

import re

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.accounts.links import find_link
from games.web.limits import HOUR, MINUTE, TooOften, limit, network_of
from games.web.views import attachment
from scorepad.leagues.access import for_members
from scorepad.leagues.models import League
from scorepad.leagues.permissions import ORGANISE
from scorepad.leagues.seasons import find_season

from .. import apart
from ..exporting.feed import FEED_ROLE, competition_of, feed_of
from ..exporting.files import CONTENT_TYPES, is_small, write_file

DOWNLOADS_AN_HOUR = 200
FEEDS_A_MINUTE = 120


@for_members
@require_safe
def download(request: HttpRequest, league: League, name: str) -> HttpResponse:
    wanted = request.GET.get("season") if name.startswith("standings") else None
    season = find_season(league, wanted) if wanted else None
    if name not in CONTENT_TYPES or (wanted and season is None):
        raise Http404
    if name == "league.zip" and not request.user.has_perm(ORGANISE, league):
        raise PermissionDenied
    limit(f"download:{request.user.pk}", DOWNLOADS_AN_HOUR, HOUR)
    content = apart.answer(write_file, name, league, season, small=is_small(league))
    title = slugify(f"{league} {season or league.today()}", allow_unicode=True)
    return attachment(content, CONTENT_TYPES[name], f"{title}-{name}")


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    link = find_link(token, FEED_ROLE)
    league = link and link.target
    if not isinstance(league, League):
        return _json({"error": "This address has been closed, or never existed."}, 404)
    try:
        limit(f"feed:{league.pk}:{network_of(request)}", FEEDS_A_MINUTE, MINUTE)
    except TooOften:
        return _json({"error": "That was too often. Try again in a minute."}, 429)
    if "competition" in request.GET:
        number = request.GET["competition"]
        nights = league.nights.filter(pk=number if re.fullmatch("[0-9]{1,18}", number) else 0)
        if night := nights.first():
            return _json(competition_of(night), 200)
        return _json({"error": "The league has no such competition."}, 404)
    wanted = request.GET.get("season")
    season = find_season(league, wanted) if wanted else None
    if wanted and season is None:
        return _json({"error": "The league has no such season."}, 404)
    return _json(feed_of(league, season, request.GET.get("page")), 200)


def _json(data: dict[str, object], status: int) -> JsonResponse:
    # Any site may read it: the address is the secret, and no cookie counts.
    headers = {"Access-Control-Allow-Origin": "*"}
    return JsonResponse(
        data, status=status, headers=headers, json_dumps_params={"ensure_ascii": False}
    )
