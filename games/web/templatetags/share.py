from hashlib import sha256
from typing import Any

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.web.addresses import is_loopback, shared_url
from games.web.qr import qr_code

register = template.Library()


@register.inclusion_tag("web/share.html", takes_context=True)
def share(context: template.Context, path: str, label: str, field_id: str = "") -> dict[str, Any]:
    """A link to pass on, with a copy button and a QR code. A second copy needs a `field_id`."""
    url = shared_url(context["request"], path)
    return {
        "url": url,
        "label": label,
        "field_id": field_id or f"share-{sha256(path.encode()).hexdigest()[:10]}",
        "unreachable": is_loopback(url),
        "code": qr_code(url, _("QR code: %(label)s") % {"label": label}),
    }


@register.simple_tag(takes_context=True)
def qr(context: template.Context, path: str) -> SafeString:
    """The QR code alone, for a poster or a big screen."""
    url = shared_url(context["request"], path)
    return qr_code(url, _("QR code: %(label)s") % {"label": url})
