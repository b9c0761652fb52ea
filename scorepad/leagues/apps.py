from importlib import import_module

from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "scorepad.leagues"

    def ready(self) -> None:
        from games.keepers import plug_in

        from .matches.keeper import LeagueKeeper

        plug_in(LeagueKeeper)
        import_module(f"{self.name}.people.invitations")
