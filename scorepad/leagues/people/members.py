"""Adding, renaming, retiring and removing members."""

from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.guests import close_sockets
from games.accounts.models import Player, User
from games.web import broadcast
from games.web.refusals import Refused
from games.web.text import NAME_LENGTH, digits, name_key, tidy

from .. import history
from ..models import League, Member
from ..standings.cache import invalidate
from .taking_part import games_of


def find_member(league: League, name: str) -> Member | None:
    """The person who goes by this name, or by a spelling that was merged into theirs."""
    member = league.members.filter(key=name_key(name)).select_related("player").first()
    return member.person if member else None


def member_of(league: League, user: User) -> Member | None:
    return league.members.people().filter(player__user=user).first()


@transaction.atomic
def member_named(league: League, name: str, *, hidden: bool = False) -> Member:
    """The member with this name, added if it is new."""
    league.locked()
    member = find_member(league, name)
    if member is None:
        name = _checked(name)
        player = Player.objects.create(name=name)
        member = league.members.create(player=player, key=name_key(name), hidden=hidden)
    elif member.hidden and not hidden:
        member.hidden = False
        member.save(update_fields=["hidden"])
    return member


@transaction.atomic
def add_member(league: League, name: str, user: User | None = None) -> Member:
    league.locked()
    taken = find_member(league, name)
    if taken and not taken.hidden:
        raise _name_taken(taken)
    member = member_named(league, name)
    member.player.user = user
    member.player.save(update_fields=["user"])
    broadcast.changed(league)
    return member


def free_name(league: League, name: str) -> str:
    """The name, with a number after it if a member has it already."""
    numbered = (f"{name[: NAME_LENGTH - 4]} {number}" for number in count(2))
    while find_member(league, name):
        name = next(numbered)
    return name


@transaction.atomic
def rename(member: Member, name: str, by: User | None) -> None:
    league, name = member.league.locked(member), _checked(name)
    if name == member.name:
        return
    if taken := league.members.filter(key=name_key(name)).exclude(pk=member.pk).first():
        raise _name_taken(taken.person)
    member.key, member.player.name = name_key(name), name
    member.save(update_fields=["key"])
    member.player.save(update_fields=["name"])
    history.log(league, "renamed", by, player=member.player_id)


@transaction.atomic
def set_retired(member: Member, retired: bool, by: User | None) -> None:
    member.league.locked(member)
    if member.retired == retired:
        return
    member.retired = retired
    member.save(update_fields=["retired"])
    history.log(member.league, "retired" if retired else "returned", by, player=member.player_id)


def pin(member: Member, table: int | None) -> None:
    """Seat the member at this table on every club night."""
    member.pinned_table = table
    Member.objects.filter(pk=member.pk).update(pinned_table=table)


def has_history(member: Member) -> bool:
    player = member.player
    return player.seats.exists() or player.spellings.exists() or bool(games_of(member))


@transaction.atomic
def remove_member(member: Member) -> None:
    """Take out a name that was added by mistake."""
    league = member.league.locked(member)
    if has_history(member):
        raise Refused(
            _("%(name)s has matches here, which must stay. Retire or merge the name instead.")
            % {"name": member.name}
        )
    if member.player.user:
        close_sockets(member.player.user)
    member.player.delete()
    invalidate(league)


def _checked(name: str) -> str:
    name = tidy(name)
    if not name_key(name) or len(name) > NAME_LENGTH:
        raise Refused(_("A name has from 1 to %(most)s letters.") % {"most": digits(NAME_LENGTH)})
    return name


def _name_taken(member: Member) -> Refused:
    return Refused(
        _("That name is taken: this league already has %(name)s. Add an initial or a nickname.")
        % {"name": member.name}
    )
