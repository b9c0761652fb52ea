"""Tying a name in the league to the person who uses the site, with an organiser's consent."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.guests import close_sockets
from games.accounts.links import links_to
from games.accounts.models import User
from games.web import broadcast
from games.web.refusals import Refused

from .. import history
from ..models import Claim, League, Member, Night
from ..permissions import INVITE_LINK
from .members import add_member, has_history, member_of, remove_member
from .merges import merge, set_user, unfinished_tables
from .spellings import player_ids


@transaction.atomic
def claim(member: Member, user: User) -> Claim:
    """Ask for the name, in place of any other that `user` has asked for here."""
    # The tables too, as an organiser's own claim is accepted in the same transaction.
    league = member.league.locked(unfinished_tables(member.league))
    if member.player.user_id == user.pk:
        raise Refused(_("That name is yours already."))
    user.claims.filter(member__league=league).delete()
    broadcast.changed(league)
    return member.claims.create(user=user)


@transaction.atomic
def join_as(league: League, name: str, user: User) -> Member:
    if own := member_of(league.locked(), user):
        raise Refused(_("You are already a member, as %(name)s.") % {"name": own.name})
    user.claims.filter(member__league=league).delete()
    _stop_waiting(league, user)
    return add_member(league, name, user)


@transaction.atomic
def accept(claim: Claim, by: User) -> None:
    """Whatever the claimant has played under another name here goes with them."""
    member, user = claim.member, claim.user
    league = member.league.locked(member, claim, unfinished_tables(member.league))
    own = member_of(league, user)
    _give(member, user)
    if own and own != member:
        # A merge also hands on the seats that wait for them in a competition.
        if has_history(own) or own.nights.filter(sittings__isnull=False).exists():
            merge(own, member, by)
        else:
            member.nights.add(*Night.objects.filter(present=own))
            remove_member(own)
    member.claims.all().delete()
    _stop_waiting(league, user)
    history.log(league, "claimed", by, player=member.player_id)


@transaction.atomic
def refuse(claim: Claim) -> None:
    claim.member.league.locked(claim)
    claim.delete()
    broadcast.changed(claim.member.league)


@transaction.atomic
def release(member: Member, by: User) -> None:
    """Keep the name and its matches, but let nobody act under it."""
    league = member.league.locked(member, unfinished_tables(member.league))
    _give(member, None)
    history.log(league, "released", by, player=member.player_id)


def _give(member: Member, user: User | None) -> None:
    if member.player.user:
        _stop_waiting(member.league, member.player.user)
        close_sockets(member.player.user)
    set_user(member, user)
    Member.objects.filter(player__in=player_ids(member)).update(gave_user=False)


def _stop_waiting(league: League, user: User) -> None:
    """An invitation lets its holder look only until they have a name."""
    user.links.remove(*links_to(league).filter(role=INVITE_LINK))
