"""The scripts' translations."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

_catalog = JavaScriptCatalog.as_view(packages=["rummy_site"])


def catalog(request: HttpRequest) -> HttpResponseBase:
    """In the language that the address names, as the service worker fetches every one."""
    asked = request.GET.get("language")
    with translation.override(
        asked if asked in dict(settings.LANGUAGES) else request.LANGUAGE_CODE
    ):
        return _catalog(request)
