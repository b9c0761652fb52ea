"""The pages of no one area, and what a phone's home screen needs."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.web.rulebook import rulebook
from rummy_site.home import home, player


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "web/rules.html", rulebook())


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    description = {
        "name": _("Carousel Rummy"),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "start_url": reverse("home"),
        # Without the browser's bar there would be no way back, and no address to share.
        "display_override": ["minimal-ui"],
        # An iPhone reads only this, and notifies only for an app that stands alone.
        "display": "standalone",
        "background_color": "#f7f0e3",
        "theme_color": "#123d30",
        "shortcuts": [{"name": _("Scorepad"), "url": reverse("pad:new")}],
        "icons": [
            {"src": static("img/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
            {"src": static("img/icon-192.png"), "sizes": "192x192", "type": "image/png"},
            {"src": static("img/icon-512.png"), "sizes": "512x512", "purpose": "any maskable"},
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("img/icon-192.png"))


urlpatterns = [
    path("", home, name="home"),
    path("you/", player, name="player"),
    path("rules/", rules, name="rules"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("favicon.ico", favicon, name="favicon.ico"),
]
