from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "games.live"

    def ready(self) -> None:
        from . import roles

        roles.register()
