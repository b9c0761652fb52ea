"""A pad's life: opened, finished early, stopped, resumed, played again or deleted."""

import datetime
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone
from django.utils.translation import gettext as _

from games import results
from games.accounts.models import Player, User
from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.engine.rules import Rules
from games.keepers import keeper_of
from games.models import Match
from games.permissions import END
from games.web import broadcast
from games.web.refusals import Refused

from .corrections import put_fields
from .models import Change, Rematch
from .sharing import carry_over
from .writing import conclude, require, writing


def open_pad(
    user: User,
    players: Sequence[Player],
    rules: Rules,
    played_on: datetime.date,
    first_dealer: int = 0,
) -> Match:
    return open_pads(user, [players], rules, played_on, first_dealer=first_dealer)[0]


def open_pads(
    user: User, tables: Sequence[Sequence[Player]], rules: Rules, day: datetime.date, **details: Any
) -> list[Match]:
    if not all(MIN_PLAYERS <= len(players) <= MAX_PLAYERS for players in tables):
        raise Refused(_("A match has two to five players."))
    return results.create_matches(
        Match.Kind.PAPER, tables, rules, created_by=user, played_on=day, **details
    )


def finish_early(user: User, match: Match) -> None:
    with writing(user, match):
        require(user, END, match)
        cut_short(user, match, stop=False)


def stop(user: User, match: Match) -> None:
    with writing(user, match):
        require(user, END, match)
        cut_short(user, match, stop=True)


def resume(user: User, match: Match) -> None:
    with writing(user, match):
        require(user, END, match)
        if not (match.stopped or match.finished_early):
            raise Refused(_("Only a match that was stopped or finished early can be resumed."))
        _set_ending(user, match, Change.Kind.RESUME)


def cut_short(user: User, match: Match, *, stop: bool) -> None:
    """Stop the match or finish it early. The caller is `writing`, and has checked the right to."""
    if match.is_over:
        raise Refused(_("The match is already over."))
    if not stop and not match.rounds.exists():
        raise Refused(_("A match needs one finished round to be finished early."))
    _set_ending(user, match, Change.Kind.STOP if stop else Change.Kind.FINISH)


def _set_ending(user: User, match: Match, kind: Change.Kind) -> None:
    before = {"stopped": match.stopped, "finished_early": match.finished_early}
    after = {"stopped": kind == Change.Kind.STOP, "finished_early": kind == Change.Kind.FINISH}
    put_fields(match, after)
    conclude(user, match, kind, before=before, after=after)


def rematch_of(match: Match) -> Match | None:
    found = Rematch.objects.filter(earlier=match).select_related("match").first()
    return found.match if found else None


def rematch(user: User, earlier: Match) -> Match:
    """The same players and rules again, with the deal passing on. There is only ever one."""
    with writing(user, earlier):
        if match := rematch_of(earlier):
            return match
        if not earlier.is_over:
            raise Refused(_("Finish or stop this match before a rematch."))
        players = [seat.player.person for seat in earlier.seats.select_related("player")]
        dealer = (earlier.first_dealer + earlier.rounds.count()) % len(players)
        match = open_pad(user, players, earlier.rules, timezone.localdate(), dealer)
        follow_up(earlier, match)
        return match


def follow_up(earlier: Match, match: Match, day: datetime.date | None = None) -> None:
    """Give a rematch the league, the company and the owner of the locked match before it."""
    Rematch.objects.get_or_create(earlier=earlier, defaults={"match": match})
    results.keep_with(earlier, match, day)
    carry_over(earlier, match)
    broadcast.changed(earlier)


def may_delete(user: User, match: Match) -> bool:
    """A league's matches are deleted in the league, where its standings follow."""
    return match.created_by_id == user.pk and keeper_of(match) is None


def delete_pad(user: User, match: Match) -> None:
    with writing(user, match):
        if not may_delete(user, match):
            raise PermissionDenied
        broadcast.changed(match)
        match.delete()
