"""Answers for a request that is refused, where its view gave none."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from games.web.limits import TooOften
from games.web.refusals import Refused


class RefusalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        # No address of ours has a NUL in it, and PostgreSQL cannot even search for one.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address contains a NUL.")

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return None
        status = 429 if isinstance(error, TooOften) else 409
        if request.headers.get("HX-Request"):
            return HttpResponse(str(error), "text/plain; charset=utf-8", status=status)
        came_from = request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(came_from, request.get_host())
        if status == 409 and request.method == "POST" and is_ours:
            messages.error(request, str(error))
            return HttpResponseRedirect(came_from)
        return render(request, f"{status}.html", {"exception": str(error)}, status=status)
