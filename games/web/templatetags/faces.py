from typing import Any

from django import template

from games.web.faces import Avatar, face

register = template.Library()
register.simple_tag(face)


@register.inclusion_tag("web/avatars.html")
def avatar_buttons(current: str) -> dict[str, Any]:
    """Each submits its form with `avatar`. They need css/gallery.css."""
    return {"avatars": Avatar.choices, "current": current}
