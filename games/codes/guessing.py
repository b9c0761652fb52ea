"""The limits on codes. docs/security.md works out what they leave to a guesser."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from games.web.limits import HOUR, MINUTE, TooOften, limit, limit_failures, network_of
from games.web.refusals import Refused

View = Callable[..., HttpResponseBase]

WRONG_A_MINUTE, WRONG_AN_HOUR, ALL_WRONG_A_MINUTE = 10, 60, 120
REQUESTS_A_MINUTE = 600


@contextmanager
def one_guess(request: HttpRequest) -> Iterator[None]:
    """An address that is past its own limits uses up nothing of everyone's."""
    network = network_of(request)
    try:
        with limit_failures(
            (f"code:{network}", WRONG_A_MINUTE, MINUTE),
            (f"code-hour:{network}", WRONG_AN_HOUR, HOUR),
            ("code-all", ALL_WRONG_A_MINUTE, MINUTE),
        ):
            yield
    except TooOften:
        raise Refused(
            _("Too many wrong codes have been tried. Wait a little, or use the link instead.")
        ) from None


def limited(view: View) -> View:
    @wraps(view)
    def counted(request: HttpRequest, **route: str) -> HttpResponseBase:
        limit(f"code-pages:{request.user.pk or network_of(request)}", REQUESTS_A_MINUTE, MINUTE)
        return view(request, **route)

    return counted
