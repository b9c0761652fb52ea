"""Whatever goes wrong is answered as `{"error": CODE, "message": "…"}`."""

import logging

from django.core.exceptions import (
    BadRequest,
    ObjectDoesNotExist,
    PermissionDenied,
    RequestDataTooBig,
    SuspiciousOperation,
)
from django.http import Http404, JsonResponse

from games.engine.errors import RummyError
from games.live.turns import Stale
from games.programs.playing import Rated
from games.web.limits import TooOften
from games.web.refusals import Refused, Unconfirmed
from rummy_site.outages import explanation

logger = logging.getLogger(__name__)

MAX_BODY_BYTES = 16_384


class ApiError(Exception):
    def __init__(
        self, status: int, code: str, message: str, headers: dict[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.headers = status, code, headers


class TooLarge(ApiError):
    def __init__(self) -> None:
        super().__init__(413, "too_large", f"A body has at most {MAX_BODY_BYTES} bytes.")


class Invalid(ApiError):
    def __init__(self, message: str) -> None:
        super().__init__(422, "invalid", message)


def answer_to(error: Exception) -> JsonResponse:
    known = _as_api_error(error)
    body = {"error": known.code, "message": str(known)}
    return JsonResponse(body, status=known.status, headers=known.headers)


def _as_api_error(error: Exception) -> ApiError:
    match error:
        case ApiError():
            return error
        case TooOften():
            return ApiError(429, "too_often", str(error), {"Retry-After": str(error.seconds_left)})
        case Stale():
            return ApiError(409, "stale", str(error))
        case Rated():
            return ApiError(409, "rated", str(error))
        case Unconfirmed():
            return ApiError(409, "unconfirmed", f'{error} Send "confirmed": true to go ahead.')
        case Refused():
            return ApiError(409, "refused", str(error))
        case RummyError():
            return ApiError(422, error.code, str(error))
        case Http404() | ObjectDoesNotExist():
            return ApiError(404, "not_found", "There is no such thing, or you may not see it.")
        case PermissionDenied():
            return ApiError(403, "forbidden", str(error) or "You may see this, but not change it.")
        case RequestDataTooBig():
            return TooLarge()
        case BadRequest() | SuspiciousOperation():
            return ApiError(400, "bad_request", "The host, address or headers cannot be read.")
    if sentence := explanation(error):
        logger.error("The API could not answer: %r", error)
        return ApiError(503, "unavailable", sentence, {"Retry-After": "10"})
    logger.error("The API met a fault", exc_info=error)
    return ApiError(500, "server_error", "The server has a fault. Its log says more.")
