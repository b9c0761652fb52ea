"""Whoever may take a seat back may come to its table to do so."""

from typing import Any

from django.contrib.auth.backends import BaseBackend

from games.models import Match
from games.permissions import WATCH

from .handover import owned_seats


class SeatBackend(BaseBackend):
    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        if perm != WATCH or not isinstance(obj, Match) or not user_obj.is_active:
            return False
        return bool(owned_seats(obj.pk, user_obj))
