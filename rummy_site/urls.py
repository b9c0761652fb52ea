from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.i18n import set_language

from rummy_site.catalog import catalog
from rummy_site.checkup.seen import seen
from rummy_site.health import healthz
from rummy_site.invitations.views import invitation

admin.site.site_header = admin.site.site_title = _("Carousel Rummy")

handler400 = "rummy_site.outages.bad_request"
handler500 = "rummy_site.outages.server_error"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("healthz/seen", seen, name="seen"),
    path("language/", set_language, name="set_language"),
    path("catalog.js", catalog, name="javascript-catalog"),
    path("account/invite/", invitation, name="invitation"),
    path("", include("rummy_site.pages")),
    path("", include("games.accounts.urls")),
    path("", include("games.codes.urls")),
    path("", include("games.push.urls")),
    path("", include("games.urls")),
    path("", include("games.live.urls")),
    path("", include("games.coach.urls")),
    path("", include("games.programs.urls")),
    path("", include("scorepad.pad.urls")),
    path("", include("scorepad.leagues.urls")),
    path("", include("scorepad.exchange.urls")),
]
