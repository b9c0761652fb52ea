"""Two spellings of one person. No seat is rewritten, so a merge can always be undone."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player, User
from games.live.handover import follow_name
from games.live.models import Table
from games.web.refusals import Refused
from games.web.text import day

from .. import history
from ..models import League, Member
from ..standings.cache import invalidate
from . import taking_part
from .spellings import player_ids


@transaction.atomic
def merge(spelling: Member, kept: Member, by: User | None) -> None:
    league = kept.league.locked(spelling, kept, unfinished_tables(kept.league))
    _check_mergeable(spelling, kept)
    spelling.gave_user = bool(spelling.player.user and not kept.player.user)
    spelling.save(update_fields=["gave_user"])
    spelling.player.merged_into = kept.player
    spelling.player.save(update_fields=["merged_into"])
    set_user(kept, kept.player.user or spelling.player.user)
    spelling.claims.all().delete()
    taking_part.hand_over(spelling, kept)
    invalidate(league)
    history.log(league, "merged", by, player=spelling.player_id, other=kept.player_id)


@transaction.atomic
def unmerge(spelling: Member, by: User | None) -> None:
    league = spelling.league.locked(spelling, unfinished_tables(spelling.league))
    if spelling.player.merged_into is None:
        raise Refused(_("%(name)s is not merged with anyone.") % {"name": spelling.name})
    kept = spelling.player.merged_into.member
    spelling.player.merged_into = None
    spelling.player.save(update_fields=["merged_into"])
    taking_part.hand_back(spelling, kept.person)
    # The account goes back to the side that brought it.
    set_user(kept.person if spelling.gave_user else spelling, None)
    invalidate(league)
    history.log(league, "unmerged", by, player=spelling.player_id, other=kept.player_id)


def unfinished_tables(league: League) -> QuerySet[Table]:
    """What to lock with the league before `set_user`."""
    return Table.objects.filter(match__entry__league=league, match__ended_at=None)


def set_user(member: Member, user: User | None) -> None:
    """All spellings of a person share one user, and their seats follow."""
    changing = Player.objects.filter(pk__in=player_ids(member)).exclude(user=user)
    changed = list(changing.values_list("pk", flat=True))
    changing.update(user=user)
    follow_name(changed, user)
    member.player.user = user


def _check_mergeable(spelling: Member, kept: Member) -> None:
    names = {"one": spelling.name, "other": kept.name}
    if spelling == kept or spelling.hidden or kept.hidden or spelling.league_id != kept.league_id:
        raise Refused(_("Choose two different members of this league."))
    if spelling.player.merged_into_id or kept.player.merged_into_id:
        raise Refused(_("One of those names has been merged already."))
    entries = kept.league.entries.all()
    meetings = entries.filter(match__seats__player__in=player_ids(spelling)).filter(
        match__seats__player__in=player_ids(kept)
    )
    met = meetings.filter(hidden=False).order_by("deleted", "day", "position").first()
    if met and met.deleted:
        raise Refused(
            _(
                "%(one)s and %(other)s played each other on %(day)s, in a match that is deleted"
                " but could be restored. To merge them, restore it from “Deleted matches”, correct"
                " its players, and delete it again."
            )
            % {**names, "day": day(met.day)}
        )
    if met:
        raise Refused(
            _(
                "%(one)s and %(other)s played each other on %(day)s, so they cannot be one"
                " person. If that match has the wrong player, correct it first."
            )
            % {**names, "day": day(met.day)}
        )
    # A hidden match that shares its id with a shown one has been replaced by that correction.
    if meetings.exclude(record_id__in=entries.filter(hidden=False).values("record_id")).exists():
        raise Refused(
            _(
                "%(one)s and %(other)s play each other in a file that is being imported, so they"
                " cannot be one person."
            )
            % names
        )
    taking_part.check_apart(spelling, kept)
    if len({spelling.player.user_id, kept.player.user_id} - {None}) > 1:
        raise Refused(
            _("%(one)s and %(other)s belong to two different accounts. Disconnect one first.")
            % names
        )
