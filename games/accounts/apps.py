from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.http import HttpRequest


class AccountsConfig(AppConfig):
    name = "games.accounts"

    def ready(self) -> None:
        user_logged_out.connect(_end_session)


def _end_session(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    from .guests import close_sockets

    if user is not None:
        close_sockets(user, request.session.session_key)
        user.receipts.all().delete()  # A form sent again would sign a guest back in.
