from django import template

from games import keepers
from games.accounts.models import User
from games.models import Match
from games.views import history_of

register = template.Library()

SHOWN_AT_HOME = 5


@register.simple_tag(takes_context=True)
def keeper_panel(context: template.Context) -> str:
    """What a keeper has to say on a match's page, given its `match` and `request`."""
    assert context.template
    with context.push():
        return context.template.engine.get_template(keepers.plugged_in.panel).render(context)


@register.simple_tag
def finished_matches(user: User) -> list[Match]:
    """For programs written against release 1.0.0."""
    return list(history_of(user)[:SHOWN_AT_HOME])
