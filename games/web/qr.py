"""QR codes as inline SVG, which needs no second request and no inline style."""

from functools import lru_cache

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


def qr_code(url: str, label: str) -> SafeString:
    """The code for `url`, which screen readers announce as `label`."""
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', label, _svg(url))


# Encoding takes milliseconds, and a live page draws the same code with every update.
@lru_cache(maxsize=256)
def _svg(url: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    # Always dark on light: many scanners cannot read an inverted code.
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
