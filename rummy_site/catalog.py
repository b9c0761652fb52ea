"""The scripts' translations."""

from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

from games.web.views import language_asked

_catalog = JavaScriptCatalog.as_view(packages=["rummy_site"])


def catalog(request: HttpRequest) -> HttpResponseBase:
    """In the language that the address names, as the service worker fetches every one."""
    with translation.override(language_asked(request)):
        return _catalog(request)
