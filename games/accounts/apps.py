from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.http import HttpRequest


class AccountsConfig(AppConfig):
    name = "games.accounts"

    def ready(self) -> None:
        user_logged_out.connect(_close_sockets_of_session)


def _close_sockets_of_session(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    from .guests import close_sockets

    if user is not None:
        close_sockets(user, request.session.session_key)
