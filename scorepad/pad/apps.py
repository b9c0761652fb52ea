from django.apps import AppConfig


class PadConfig(AppConfig):
    name = "scorepad.pad"

    def ready(self) -> None:
        from games.accounts.links import ROLES
        from games.permissions import SCORE_ROLE

        from .sharing import SCORING

        ROLES[SCORE_ROLE] = SCORING
