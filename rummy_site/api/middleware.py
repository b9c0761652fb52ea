"""The API answers here, before the middleware for browsers: it has no session, cookie or page."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from . import PREFIX
from .errors import ApiError, Invalid, answer_to

# Apart from the site's addresses, so that a server with no programs never loads pydantic.
URLCONF = "rummy_site.api.urls"


class ApiMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not request.path_info.startswith(PREFIX):
            return None
        with translation.override("en"):
            try:
                response = _answer(request)
            except Exception as error:
                response = answer_to(error)
        response["Cache-Control"] = "no-store"
        response["Content-Length"] = len(response.content)
        return response


def _answer(request: HttpRequest) -> HttpResponse:
    request.get_host()  # It refuses a host that is not allowed.
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        raise Invalid("The address contains a NUL.")
    try:
        route = resolve(request.path_info, URLCONF)
    except Resolver404:
        message = "There is no such address. /api/v1/openapi.json lists them, with no final slash."
        raise ApiError(404, "not_found", message) from None
    response: HttpResponse = route.func(request, **route.kwargs)
    if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
        allowed = response["Allow"]
        raise ApiError(405, "wrong_method", f"This address takes {allowed}.", {"Allow": allowed})
    return response
