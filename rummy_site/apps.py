from typing import Any

from django.apps import AppConfig, apps
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connections
from django.db.models.signals import pre_migrate


def _close_connections(**_: Any) -> None:
    """Each request has a thread of its own. SQLite's lasting connection would outlive it."""
    connections.close_all()


class RummySiteConfig(AppConfig):
    name = "rummy_site"

    def ready(self) -> None:
        from games.accounts.links import ROLES
        from rummy_site.backups.automatic import take_before_migrating
        from rummy_site.invitations import links

        ROLES[links.ROLE] = links.COMING_IN
        request_finished.connect(_close_connections, sender=ASGIHandler)
        # The signal is sent once for each app that has models; any one of them will do.
        pre_migrate.connect(take_before_migrating, sender=apps.get_app_config("auth"))
