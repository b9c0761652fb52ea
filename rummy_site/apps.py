from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class RummySiteConfig(AppConfig):
    name = "rummy_site"

    def ready(self) -> None:
        from rummy_site.backups.automatic import take_before_migrating

        # The signal is sent once for each app that has models; any one of them will do.
        pre_migrate.connect(take_before_migrating, sender=apps.get_app_config("auth"))
