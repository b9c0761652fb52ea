"""Keeping a table's page true when its match is changed from elsewhere, as by an organiser."""

import contextlib
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from games.models import Match
from games.results import result_changed

from .models import Table
from .writes import being_changed, changing


@receiver(result_changed)
def redraw_table(match: Match, **kwargs: Any) -> None:
    if match.kind == Match.Kind.ONLINE and being_changed.get() != match.pk:
        # After the commit, as a move locks the table first and the match second.
        transaction.on_commit(partial(_redraw, match.pk))


def _redraw(table_id: int) -> None:
    with contextlib.suppress(Table.DoesNotExist), changing(table_id):
        pass
