from typing import Any

from django import template
from django.urls import reverse

from games.web.addresses import is_loopback, shared_url

from .. import transfers
from ..tickets import ticket_for

register = template.Library()


@register.inclusion_tag("codes/code.html", takes_context=True)
def short_code(context: template.Context, link_path: str = "", page: str = "") -> dict[str, Any]:
    """A link's code, leading to `page` if one is given. With no link, the guest's own code."""
    url = shared_url(context["request"], reverse("codes:enter"))
    return {
        "ticket": ticket_for(link_path, page) if link_path else "",
        "address": url.removeprefix("https://").removeprefix("http://").rstrip("/"),
        "unreachable": is_loopback(url),
    }


@register.simple_tag(takes_context=True)
def has_other_devices(context: template.Context) -> bool:
    request = context["request"]
    return bool(request.user.is_guest) and transfers.has_other_devices(request)
