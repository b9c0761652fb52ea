"""What the views of every app share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.views.decorators.http import require_http_methods

from .refusals import Refused, Unconfirmed

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, an empty post still binds the form."""
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refused write as an error on the form, which keeps all that was typed."""
    try:
        yield
    except Unconfirmed as warning:
        form.add_error(None, forms.ValidationError(str(warning), code="unconfirmed"))
    except Refused as refusal:
        form.add_error(field, str(refusal))


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.headers.get("HX-Request"))


def plain_answer(sentence: object, status: int) -> HttpResponse:
    """A refusal for a script, which static/js/site.js shows as it is."""
    return HttpResponse(str(sentence), "text/plain; charset=utf-8", status=status)


def came_from(request: HttpRequest) -> str:
    """The page that sent the request, or "" unless it is on this site."""
    address = request.headers.get("Referer", "")
    return address if url_has_allowed_host_and_scheme(address, request.get_host()) else ""


def accepted(request: HttpRequest) -> str:
    """The warning that was ticked. `web/form_errors.html` shows it with its box."""
    return request.POST.get("accepted", "")


def language_asked(request: HttpRequest) -> str:
    """The language that the address names, or else the visitor's own."""
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else get_language()


def attachment(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
