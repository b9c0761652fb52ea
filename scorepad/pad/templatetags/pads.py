from django import template

from games.accounts.models import User
from games.models import Match
from scorepad.pad import recent

register = template.Library()


@register.simple_tag
def unfinished_pads(user: User, most: int) -> list[Match]:
    return list(recent.unfinished_pads(user)[:most]) if user.is_authenticated else []
