"""Small pictures drawn inline, so that they take the colour of the text around them."""

from functools import cache
from zlib import crc32

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

TONES = 5
CIRCLE = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z"
PATHS = {
    "back": "m14 6-6 6 6 6",
    "bell": "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zm5 3h4",
    "book": "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zm0 0v14",
    "bulb": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
    "calendar": "M4 6h16v14H4zm0 5h16M8 3v5m8-5v5",
    "cards": "M11 4h8l1 1v13l-1 1h-8l-1-1V5zM7 7 3 8.5 6.5 20M15 9l2 2.5-2 2.5-2-2.5z",
    "check": "m5 13 4 4L19 7",
    "clock": f"{CIRCLE}m0 4v5l3 2",
    "close": "m6 6 12 12M18 6 6 18",
    "computer": "M5 8h14v11H5zm7 0V4M9 12v2m6-2v2M2 12v3m20-3v3",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "down": "m6 10 6 6 6-6",
    "download": "M12 4v11m-5-4 5 5 5-5M5 20h14",
    "edit": "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
    "flame": "M12 3c1 4 7 6 7 11.5a7 6.5 0 0 1-14 0Q5 11 8 8q0 3 2 4c-1-4 0-7 2-9z",
    "fullscreen": "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
    "globe": f"{CIRCLE}m0 0c-5 5-5 13 0 18 5-5 5-13 0-18zm-9 9h18",
    "home": "m3 11 9-8 9 8M6 9v11h4v-6h4v6h4V9",
    "info": f"{CIRCLE}m0 8v6m0-9.5v.1",
    "link": "m9 15 6-6m-4-2 2-2a4.2 4.2 0 0 1 6 6l-2 2m-4 4-2 2a4.2 4.2 0 0 1-6-6l2-2",
    "lock": "M5 11h14v9H5zm3 0V8a4 4 0 0 1 8 0v3",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "next": "m10 6 6 6-6 6",
    "pad": "M5 5h14v16H5zm4-2v4m6-4v4m-6 5h6m-6 4h4",
    "pause": "M9 5v14m6-14v14",
    "people": "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM3 20c0-7 12-7 12 0m1-15c3 1 3 5 0 6m2 4q3 1 3 5",
    "pin": "M8 4h8l-1 6 3 4H6l3-4zm4 10v7",
    "play": "M8 5v14l11-7z",
    "plus": "M12 5v14M5 12h14",
    "print": "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
    "redo": "m15 5 5 5-5 5m5-5H9a5 5 0 0 0 0 10h2",
    "settings": "M4 7h16M4 17h16M9 4v6m6 4v6",
    "share": "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
    "sort": "M4 7h16M4 12h11M4 17h6",
    "sound": "M4 10h4l5-5v14l-5-5H4zm13-1q3 3 0 6",
    "star": "m12 3 2.7 5.9 6.3.7-4.7 4.3 1.3 6.3L12 17l-5.6 3.2 1.3-6.3L3 9.6l6.3-.7z",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "trophy": "M7 4h10v5a5 5 0 0 1-10 0zm0 2H3q0 5 5 6m9-6h4q0 5-5 6m-4 2v6m-4 0h8",
    "tv": "M3 5h18v12H3zm5 15h8",
    "undo": "m9 5-5 5 5 5m-5-5h11a5 5 0 0 1 0 10h-2",
    "up": "m6 14 6-6 6 6",
    "upload": "M12 16V5M7 9l5-5 5 5M5 20h14",
    "user": "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c1-8 15-8 16 0",
}
# These point along the line of text, so right-to-left pages mirror them.
DIRECTED = {"back", "next", "redo", "undo"}


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """A decorative icon: the text beside it, or the button's label, must carry the meaning."""
    return format_html(
        '<svg class="{}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>',
        "icon directed" if name in DIRECTED else "icon",
        PATHS[name],
    )


@register.simple_tag
def avatar(name: object, size: str = "") -> SafeString:
    """A name's first letter on a disc whose colour is always the same for that name."""
    text = str(name).strip()
    return format_html(
        '<span class="avatar tone-{} {}" aria-hidden="true">{}</span>',
        crc32(text.encode()) % TONES + 1,
        size,
        text[:1].upper(),
    )
