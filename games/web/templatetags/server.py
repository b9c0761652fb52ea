from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def invited_only() -> bool:
    """Whether this server is closed to strangers."""
    return bool(settings.RUMMY_INVITED_ONLY)
