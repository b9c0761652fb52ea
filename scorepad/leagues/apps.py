from importlib import import_module

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "scorepad.leagues"

    def ready(self) -> None:
        import_module(f"{self.name}.matches.receivers")
        import_module(f"{self.name}.people.invitations")
