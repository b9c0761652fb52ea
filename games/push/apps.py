from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class PushConfig(AppConfig):
    name = "games.push"

    def ready(self) -> None:
        from games.accounts.guests import stayed_signed_in

        from . import devices

        user_logged_in.connect(devices.follow_sign_in)
        stayed_signed_in.connect(devices.follow_sign_in)
        user_logged_out.connect(devices.follow_sign_out)
