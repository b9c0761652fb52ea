"""The API's addresses and its description of itself."""

from codecs import BOM_UTF8
from functools import cache
from typing import Any, NoReturn

from django.http import Http404, HttpRequest, JsonResponse
from django.urls import path
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser
from pydantic_core import from_json

from . import leagues, tables
from .errors import ApiError, Invalid
from .guards import Bearer, limit_tokenless

ROOT = "api/v1/"


class StrictJson(Parser):
    """Python's own reader lets in NaN, and halves of characters that cannot be stored."""

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body.removeprefix(BOM_UTF8), allow_inf_nan=False)


# No page of documentation: django-ninja's would load its scripts from another host.
api = NinjaAPI(
    title="Carousel Rummy",
    version="1",
    description="Play at a table, and read or add to a league's results.",
    auth=Bearer(),
    parser=StrictJson(),
    openapi_url=None,
    docs_url=None,
)
api.add_router("", tables.router)
api.add_router("", leagues.router)


@api.get("openapi.json", auth=None, include_in_schema=False)
def description(request: HttpRequest) -> JsonResponse:
    limit_tokenless(request)
    return JsonResponse(_description())


@cache
def _description() -> dict[str, Any]:
    return api.get_openapi_schema(path_prefix=f"/{ROOT}")


def _pass_on(request: HttpRequest, error: Any) -> NoReturn:
    """To the middleware, which words every refusal."""
    if isinstance(error, ValidationError):
        raise Invalid(" ".join(map(_fault, error.errors[:3])))
    if isinstance(error, HttpError):
        raise ApiError(422, "bad_json", f"The body is not JSON: {error.__cause__}.")
    raise error


def _fault(error: dict[str, Any]) -> str:
    source, *within = error["loc"]
    # A body's first name is that of the route's own argument.
    name = ".".join(map(str, within[1:] if source == "body" else within))
    return f"{name[:80] or source}: {error['msg']}."


for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, _pass_on)

urlpatterns = [path(ROOT, api.urls)]
