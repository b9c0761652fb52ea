from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse

from games.accounts.guests import actor
from games.accounts.models import User
from games.models import Match
from games.permissions import SCORE, WATCH, permitted_match
from games.web.views import form_page
from scorepad.pad.owners import pass_on
from scorepad.pad.writing import writing


def permitted_pad(request: HttpRequest, slug: str, permission: str = WATCH) -> tuple[User, Match]:
    match = permitted_match(request, slug, permission)
    if match.kind != Match.Kind.PAPER:
        raise Http404
    pass_on(match)
    return actor(request), match


def edits_pad(
    view: Callable[[HttpRequest, User, Match], HttpResponse],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """A scorer's form. When it is posted, the match cannot change between reading and saving."""

    @wraps(view)
    def held(request: HttpRequest, slug: str) -> HttpResponse:
        user, match = permitted_pad(request, slug, SCORE)
        with writing(user, match) if request.method == "POST" else nullcontext():
            return view(request, user, match)

    return form_page(held)
