"""Who is asking, and how often. The limits are stated in docs/programs.md."""

from typing import cast

from django.http import HttpRequest
from ninja.security import HttpBearer

from games.accounts.models import User
from games.programs.tokens import user_of
from games.web.limits import HOUR, MINUTE, limit, network_of

from .errors import MAX_BODY_BYTES, ApiError, TooLarge
from .waiting import is_asked_again

REQUESTS_A_MINUTE, TOKENLESS_A_MINUTE = 6000, 300
CREATIONS_AN_HOUR = 1000


class Bearer(HttpBearer):
    def __call__(self, request: HttpRequest) -> User:
        user: User | None = super().__call__(request)
        if user is None:
            limit_tokenless(request)
            message = "Send a token as “Authorization: Bearer TOKEN”. It may have been revoked."
            raise ApiError(401, "bad_token", message, {"WWW-Authenticate": "Bearer"})
        if not is_asked_again(request):
            limit(f"api:{user.pk}", REQUESTS_A_MINUTE, MINUTE)
        if len(request.body) > MAX_BODY_BYTES:
            raise TooLarge
        request.user = user
        return user

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return user_of(token.strip())


def caller(request: HttpRequest) -> User:
    return cast(User, request.user)


def limit_tokenless(request: HttpRequest) -> None:
    limit(f"api-tokenless:{network_of(request)}", TOKENLESS_A_MINUTE, MINUTE)


def limit_making(request: HttpRequest, kind: str) -> None:
    """Counted apart from the pages' limits, so that a busy program shuts no person out."""
    limit(f"api-{kind}:{request.user.pk}", CREATIONS_AN_HOUR, HOUR)
