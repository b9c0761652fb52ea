"""The secret addresses of calendars: one for each member, and one for all who only look."""

from django.db import transaction

from games.accounts.links import find_link, link_for, replace_link
from games.accounts.models import Link, User

from ..models import League, Member
from ..people.members import member_of
from ..permissions import CALENDAR_LINK


@transaction.atomic
def link_of(league: League, user: User, *, renew: bool = False) -> Link:
    """Only a member's own can be renewed. A name that has changed hands gets a new one."""
    member = member_of(league.locked(), user)
    if member is None:
        return link_for(league, CALENDAR_LINK)
    link = link_for(member, CALENDAR_LINK)
    if renew or not link.holders.contains(user):
        link = replace_link(member, CALENDAR_LINK)
        link.holders.add(user)
    return link


def subscriber(token: str) -> tuple[League, Member | None] | None:
    link = find_link(token, CALENDAR_LINK)
    target = link.target if link else None
    if isinstance(target, League):
        return None if target.deleted else (target, None)
    if link is None or not isinstance(target, Member) or target.league.deleted:
        return None
    is_theirs = link.holders.filter(pk=target.person.player.user_id or 0).exists()
    return (target.league, target.person) if is_theirs else None
