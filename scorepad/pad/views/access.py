from django.http import Http404, HttpRequest

from games.accounts.guests import actor
from games.accounts.models import User
from games.models import Match
from games.permissions import WATCH, permitted_match


def permitted_pad(request: HttpRequest, slug: str, permission: str = WATCH) -> tuple[User, Match]:
    match = permitted_match(request, slug, permission)
    if match.kind != Match.Kind.PAPER:
        raise Http404
    return actor(request), match
