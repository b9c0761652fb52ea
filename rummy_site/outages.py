"""A full disk, a locked database or a lost service is a 503 that says so, not a bare 500."""

import errno
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from games.web.views import is_htmx, plain_answer


def _cause_of(error: BaseException) -> str | None:
    from redis import RedisError

    sqlite = getattr(error.__cause__, "sqlite_errorname", "")
    postgresql = getattr(error.__cause__, "sqlstate", "")
    no_space = isinstance(error, OSError) and error.errno in {errno.ENOSPC, errno.EDQUOT}
    if no_space or sqlite == "SQLITE_FULL" or postgresql == "53100":
        return _("The server's disk is full, so nothing was saved. Please tell whoever runs it.")
    if sqlite.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return _("The database is locked, so nothing was saved. Please try again in a moment.")
    if isinstance(error, OperationalError | InterfaceError) and sqlite != "SQLITE_ERROR":
        return _("The server cannot use its database just now. Please try again in a moment.")
    if isinstance(error, RedisError):
        return _("Part of the server is not answering. Please try again in a moment.")
    return None


def explanation(error: BaseException | None) -> str | None:
    """A sentence for the player, if the error or one that led to it is an outage and not a bug."""
    while error is not None:
        if sentence := _cause_of(error):
            return sentence
        error = error.__context__
    return None


def _unavailable(request: HttpRequest, sentence: str) -> HttpResponse:
    if is_htmx(request):
        response = plain_answer(sentence, 503)
    else:
        # Without the request: the page's header would ask the database who is signed in.
        response = HttpResponse(render_to_string("503.html", {"exception": sentence}), status=503)
    response["Retry-After"], response["Cache-Control"] = "10", "no-store"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    sentence = explanation(sys.exception())
    return _unavailable(request, sentence) if sentence else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django calls it a bad request when the session cannot be saved."""
    sentence = explanation(exception)
    return _unavailable(request, sentence) if sentence else defaults.bad_request(request, exception)
