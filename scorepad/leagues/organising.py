"""Founding a league, its settings, its organisers and its links."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from games.accounts import links
from games.accounts.guests import close_sockets
from games.accounts.models import Link, User
from games.engine.rules import Rules
from games.web.locks import lock
from games.web.refusals import Refused
from games.web.text import digits, name_key, tidy

from . import deleting, history, seasons
from .models import League
from .models.league import NAME_LENGTH, usual_tie_breaks
from .permissions import CALENDAR_LINK, ORGANISER_LINK, VIEW_LINK
from .standings.cache import invalidate


def find_league(name: str) -> League | None:
    return League.objects.filter(key=name_key(name)).first()


def create_league(
    name: str,
    organiser: User | None = None,
    time_zone: str = "",
    rules: Rules | None = None,
    tie_breaks: Sequence[str] = (),
) -> League:
    league = League(
        time_zone=time_zone or settings.TIME_ZONE,
        rule_values=(rules or Rules()).as_dict(),
        tie_breaks=list(tie_breaks) or usual_tie_breaks(),
    )
    with transaction.atomic():
        _save_as(league, name)
        if organiser:
            league.organisers.add(organiser)
    return league


@transaction.atomic
def change_details(league: League, name: str, time_zone: str, rules: Rules, by: User) -> None:
    league = league.locked()
    league.time_zone, league.rule_values = time_zone, rules.as_dict()
    _save_as(league, name)
    history.log(league, "details", by)


def change_scoring(
    league: League, scoring: Mapping[str, Any], by: User | None, *, close_ended: bool = True
) -> None:
    """With `close_ended`, seasons that have ended are closed first, and so keep their ranking."""
    for season in seasons.ready_to_close(league) if close_ended else ():
        seasons.close(season, by)
    with transaction.atomic():
        lock(league)
        League.objects.filter(pk=league.pk).update(
            **{name: scoring[name] for name in League.RANKING_FIELDS if name in scoring}
        )
        league.refresh_from_db()
        invalidate(league)
        history.log(league, "scoring", by)


def delete_league(league: League) -> None:
    """Remove the league with its matches and names, for good."""
    deleting.withdraw(league)
    deleting.clear(league.pk)


def organiser_link(league: League) -> Link:
    """A link that makes one person an organiser. It closes any earlier one."""
    return links.replace_link(league, ORGANISER_LINK)


@transaction.atomic
def replace_link(league: League, role: str, by: User) -> None:
    lock(league)
    # They may be watching one of the league's tables, which knows nothing of this link.
    for holder in User.objects.filter(links__in=links.links_to(league).filter(role=role)):
        close_sockets(holder)
    links.replace_link(league, role)
    if role == VIEW_LINK:
        links.links_to(league).filter(role=CALENDAR_LINK).update(revoked=True)
    history.log(league, "link_replaced", by)


@transaction.atomic
def set_public(league: League, by: User, *, public: bool) -> None:
    if league.locked().public != public:
        League.objects.filter(pk=league.pk).update(public=public)
        history.log(league, "published" if public else "unpublished", by)


@transaction.atomic
def appoint(league: League, user: User, by: User) -> None:
    if user.is_guest:
        raise Refused(
            _(
                "%(name)s has no account yet. An organiser needs one, so that a lost phone does"
                " not lose the league."
            )
            % {"name": user}
        )
    if league.locked().organisers.contains(user):
        return
    league.organisers.add(user)
    history.log(league, "appointed", by)


@transaction.atomic
def dismiss(league: League, user: User, by: User) -> None:
    others = User.objects.filter(organised_leagues=league.locked()).exclude(pk=user.pk)
    if not league.organisers.contains(user):
        return
    if all(other.is_guest for other in others):
        raise Refused(
            _("%(name)s is the last organiser. Appoint another one first.") % {"name": user}
        )
    league.organisers.remove(user)
    close_sockets(user)
    history.log(league, "dismissed", by)


def organised_alone(user: User) -> QuerySet[League]:
    """The leagues that would have no organiser without `user`."""
    counted = League.objects.annotate(organiser_count=Count("organisers"))
    return counted.filter(pk__in=user.organised_leagues.all(), organiser_count=1)


def _save_as(league: League, name: str) -> None:
    league.name, league.key = tidy(name), name_key(name)
    if not league.key or len(league.name) > NAME_LENGTH:
        raise Refused(_("A name has from 1 to %(most)s letters.") % {"most": digits(NAME_LENGTH)})
    try:
        league.save()
    except IntegrityError:
        raise Refused(
            _("There is already a league called %(name)s. Choose another name.")
            % {"name": league.name}
        ) from None
