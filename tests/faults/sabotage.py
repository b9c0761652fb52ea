"""Faults put in on purpose, from outside the product, each at a table of its own."""

from django.apps import AppConfig
from django.db import transaction
from django.db.models import F

# The driver's first table is one at which nobody plays.
FORGETS_MOVES, MISCOUNTS, SOUND = 2, 3, 4


class Sabotage(AppConfig):
    name = "tests.faults"

    def ready(self):
        from games.live import turns
        from games.models import Seat

        submit = turns.submit

        def submit_badly(table_id, *args, **kwargs):
            with transaction.atomic():
                made = submit(table_id, *args, **kwargs)
                if table_id == MISCOUNTS:
                    Seat.objects.filter(match=table_id, number=0).update(total=F("total") + 1)
                transaction.set_rollback(table_id == FORGETS_MOVES)
            return made

        turns.submit = submit_badly
