"""Deleting an account. Results that other people share stay, under a neutral name."""

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from games.accounts.guests import close_sockets
from games.accounts.models import Link, Player, User
from games.accounts.names import claim_namesakes
from games.live.models import Note, Table
from games.live.writes import changing
from games.models import Match, Seat
from games.permissions import matches_of, seats_of
from games.web import broadcast
from games.web.locks import lock, pointing_at
from games.web.text import digits, name_key
from scorepad.leagues.models import Entry, League, Member, Night
from scorepad.leagues.people.members import free_name
from scorepad.pad.models import Change

from ..models import Import
from .names import claim_seats_on_others_pads, hide_mentions, rewrite_seatings


@transaction.atomic
def delete_account(user: User) -> None:
    _lock_all_of(user)
    claim_namesakes(user)
    claim_seats_on_others_pads(user)
    _delete_private_matches(user)
    players = _with_spellings(list(user.players.all()))
    seats = Seat.objects.filter(Q(pk__in=seats_of(user)) | Q(player__in=players))
    matches = Match.with_hidden.filter(pk__in=seats.values("match"))
    tables = list(Table.objects.filter(match__in=matches).values_list("pk", flat=True))
    names = {user.name, *(player.name for player in players)} - {""}

    Link.objects.filter(
        target_type=ContentType.objects.get_for_model(Seat), target_id__in=seats.values("pk")
    ).delete()
    Note.objects.filter(player__in=players, kind=Note.Kind.CHAT).delete()
    imports = Import.objects.filter(Q(user=user) | Q(league__members__player__in=players))
    leagues = League.objects.filter(Q(members__player__in=players) | Q(organisers=user))
    entries = Entry.objects.filter(Q(league__in=leagues) | Q(origin__batch__in=imports))
    hide_mentions(names, Note.objects.filter(table__in=tables), imports.distinct(), entries)
    for player in players:
        _make_neutral(player)
    rewrite_seatings(Change.objects.all(), {player.pk: player for player in players})
    _forget_traces(user, players)
    for match in matches.filter(kind=Match.Kind.PAPER, ended_at=None):
        broadcast.changed(match)
    watched = list(
        Table.objects.filter(pk__in=tables)
        .filter(Q(match__ended_at=None) | Q(connections__isnull=False))
        .values_list("pk", flat=True)
        .distinct()
    )
    user.listed_players.filter(seats=None, spellings=None).delete()
    close_sockets(user)
    User.objects.filter(pk=user.pk).delete()
    for table_id in watched:
        with changing(table_id):
            pass  # Leaving the block draws the table again, with the new name.


def _lock_all_of(user: User) -> None:
    matches = matches_of(user)
    tables = Table.objects.filter(match__in=matches)
    lock(user, *pointing_at(user), matches, tables, user.organised_leagues.all())


def _delete_private_matches(user: User) -> None:
    """Those in no league, which nobody else sat in or was let into."""
    others = User.objects.exclude(pk=user.pk)
    shared = Seat.objects.filter(Q(holder__in=others) | Q(player__user__in=others))
    own = Match.objects.filter(created_by=user, entry=None).exclude(links__holders__in=others)
    own.filter(~Exists(shared.filter(match=OuterRef("pk")))).delete()


def _with_spellings(players: list[Player]) -> list[Player]:
    everyone = set(players)
    while more := set(Player.objects.filter(merged_into__in=everyone)) - everyone:
        everyone |= more
    # The names that were kept come first, and so get the plainest neutral name.
    return sorted(everyone, key=lambda player: (player.merged_into_id is not None, player.pk))


def _make_neutral(player: Player) -> None:
    if hasattr(player, "member"):
        member = player.member
        player.name = free_name(member.league.locked(), _("Former player"))
        member.key = name_key(player.name)
        member.save(update_fields=["key"])
        broadcast.changed(member.league)
    else:
        player.name = _("Former player %(number)s") % {"number": digits(player.pk)}
    player.save(update_fields=["name"])


def _forget_traces(user: User, players: list[Player]) -> None:
    Import.objects.filter(user=user, state=Import.State.DRAFT).delete()
    # Their answers go. Competitions that have begun keep the neutral name, as matches do.
    members = Member.objects.filter(player__in=players)
    Night.declined.through.objects.filter(member__in=members).delete()
    Night.present.through.objects.filter(member__in=members, night__planned=True).delete()
    AccessAttempt.objects.filter(username__iexact=user.username).delete()
    for model, ids in ((User, [user.pk]), (Player, [player.pk for player in players])):
        kind = ContentType.objects.get_for_model(model)
        LogEntry.objects.filter(content_type=kind, object_id__in=map(str, ids)).delete()
