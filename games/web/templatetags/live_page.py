from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def release() -> str:
    """Names the running code, so that an open page can tell when the server was upgraded."""
    return str(settings.RUMMY_RELEASE)
