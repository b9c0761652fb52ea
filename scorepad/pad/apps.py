from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class PadConfig(AppConfig):
    name = "scorepad.pad"

    def ready(self) -> None:
        from games.accounts.links import ROLES
        from games.permissions import SCORE_ROLE

        from .owners import leave_pads
        from .sharing import SCORING

        ROLES[SCORE_ROLE] = SCORING
        user_logged_out.connect(leave_pads)
