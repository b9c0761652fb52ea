from django import template

from games.accounts.models import User
from games.models import Match
from games.views import history_of

register = template.Library()

SHOWN_AT_HOME = 5


@register.simple_tag
def finished_matches(user: User) -> list[Match]:
    return list(history_of(user)[:SHOWN_AT_HOME])
