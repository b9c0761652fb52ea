"""Pages about any match, however it was played."""

import json

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.guests import signed_in
from games.accounts.models import User
from games.engine.record_json import record_to_json
from games.models import Match
from games.permissions import matches_listed_for, permitted_match
from games.posters import match_poster
from games.records import for_records, record_of
from games.scoreboard import scoreboard
from games.web.posters import post_page
from games.web.rules_form import describe_rules
from games.web.views import attachment

PAGE_SIZE = 30


def ended_among(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.filter(ended_at__isnull=False).order_by("-played_on", "-ended_at")


def history_of(user: User) -> QuerySet[Match]:
    return ended_among(matches_listed_for(user)).prefetch_related("seats__player__merged_into")


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    matches = history_of(user) if user else Match.objects.order_by("pk").none()
    page = Paginator(matches, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "games/history.html", {"matches": page})


@require_safe
def result(request: HttpRequest, slug: str) -> HttpResponse:
    match = permitted_match(request, slug)
    context = {"match": match, "board": scoreboard(match), "changes": describe_rules(match.rules)}
    return render(request, "games/match.html", context)


@require_safe
def post(request: HttpRequest, slug: str) -> HttpResponse:
    match = permitted_match(request, slug)
    return post_page(request, match.get_absolute_url(), lambda: match_poster(match))


@require_safe
def download_record(request: HttpRequest, slug: str) -> HttpResponse:
    match = for_records(Match.objects.all()).get(pk=permitted_match(request, slug).pk)
    content = json.dumps(record_to_json(record_of(match)), ensure_ascii=False).encode()
    name = f"carousel-rummy-{match.played_on}-{match.slug}.json"
    return attachment(content, "application/json", name)
