from django import template

from ..models import League
from ..permissions import Role, role_in

register = template.Library()


@register.simple_tag(takes_context=True)
def visitor(context: template.Context, league: League) -> dict[str, bool]:
    role = role_in(league, context["request"].user)
    return {"plays": role >= Role.MEMBER, "organises": role == Role.ORGANISER}
