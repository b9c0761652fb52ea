"""Opening a table, starting its match, and going again."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from games import results
from games.accounts.links import link_for, links_to
from games.accounts.models import Player, User
from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.engine.rules import Rules
from games.engine.state import Deal
from games.models import Match, Seat
from games.permissions import TV_ROLE, WATCH_ROLE
from games.web.refusals import Refused
from games.web.text import digits

from .calls import call_to_start
from .handover import carry_over
from .hosting import check_host, check_set_by_host, check_waiting, seats_of_player
from .models import Chair, Connection, Table
from .rounds import deal_round
from .scene import read_scene
from .strangers import check_may_start, kept_from, may_sit_with, people_in
from .writes import changing, store


@dataclass(frozen=True)
class Options:
    turn_seconds: int = 0
    hints: bool = False
    light_up: bool = True

    @classmethod
    def of(cls, table: Table) -> "Options":
        return cls(table.turn_seconds, table.hints, table.light_up)


@transaction.atomic
def open_table(
    host: User,
    rules: Rules,
    *,
    size: int = 0,
    players: Sequence[Player] = (),
    options: Options | None = None,
    by_agreement: bool = False,
) -> Table:
    """A table in its lobby. Each of `players` gets a seat, held by their user if any."""
    size = max(size, len(players))
    _check_size(size)
    if Connection.objects.values("table").distinct().count() >= settings.RUMMY_MAX_TABLES:
        raise Refused(_("Every table on this server is in use. Try again in a few minutes."))
    match = results.create_match(
        Match.Kind.ONLINE, [], rules, status=Match.Status.WAITING, created_by=host
    )
    table = Table.objects.create(
        match=match,
        owner=host,
        host=host,
        size=size,
        by_agreement=by_agreement,
        **asdict(options or Options()),
    )
    results.check_distinct(players)
    for player in players:
        add_seat(table, player, player.user_id)
    store(read_scene(table))
    return table


def add_seat(table: Table, player: Player, holder_id: int | None) -> Seat:
    taken = set(table.match.seats.values_list("number", flat=True))
    number = min(set(range(len(taken) + 1)) - taken)
    seat = table.match.seats.create(number=number, player=player, holder_id=holder_id)
    Chair.objects.create(seat=seat, first_holder_id=holder_id)
    return seat


def set_up(table_id: int, user: User, size: int, options: Options) -> None:
    with changing(table_id) as scene:
        check_host(scene, user)
        check_waiting(scene)
        check_set_by_host(scene)
        _check_size(size)
        if scene.table.among_strangers and not options.turn_seconds:
            raise Refused(_("Among strangers there is always a clock."))
        if size < len(scene.sitters):
            raise Refused(_("More players than that are seated. Remove someone first."))
        for name, value in {"size": size, **asdict(options)}.items():
            setattr(scene.table, name, value)


def set_pace(table_id: int, user: User, quick: bool) -> None:
    with changing(table_id) as scene:
        check_host(scene, user)
        scene.table.quick_bots = quick


def start(table_id: int, user: User, deal: Deal | None = None) -> None:
    """Deal to whoever is seated; empty seats go. Only samples and tests choose the `deal`."""
    with changing(table_id) as scene:
        check_host(scene, user)
        check_waiting(scene)
        table, match, sitters = scene.table, scene.table.match, scene.sitters
        if len(sitters) < MIN_PLAYERS:
            raise Refused(_("It takes two to play. Invite someone, or add the computer."))
        if all(sitter.bot for sitter in sitters):
            raise Refused(_("At least one of the players must be a person."))
        check_may_start(scene)
        table.among_strangers &= len(people_in(sitters)) > 1
        for number, sitter in enumerate(sitters):
            Seat.objects.filter(pk=sitter.seat_id).update(number=number)
        table.size = len(sitters)
        match.status = Match.Status.PLAYING
        match.first_dealer = deal.dealer if deal else secrets.randbelow(table.size)
        # Settled before the deal, or a loser could take a late hint to escape the rating.
        hinted = table.by_agreement and table.hints
        match.rated = not hinted and not any(sitter.bot or sitter.program for sitter in sitters)
        match.save(update_fields=["status", "first_dealer", "rated"])
        deal_round(table, deal)
        call_to_start(scene)


def rematch(table_id: int, user: User) -> Table:
    """The table at which the same players go again. Whoever asks first opens it."""
    with changing(table_id) as scene:
        table = scene.table
        seats_of_player(scene, user)
        if not table.match.is_over:
            raise Refused(_("Finish this match first."))
        if table.rematch is None:
            table.rematch = _copy(table, user)
            if all(sitter.bot or sitter.holder_id == user.pk for sitter in scene.sitters):
                start(table.rematch.pk, user)
        else:
            there = people_in(read_scene(table.rematch).sitters)
            if user.pk not in there and not may_sit_with(user, there):
                raise Refused(_("The rematch has no seat for you."))
        return table.rematch


def _copy(table: Table, host: User) -> Table:
    again = open_table(
        host,
        table.match.rules,
        size=table.size,
        options=Options.of(table),
        by_agreement=table.by_agreement,
    )
    again.among_strangers = table.among_strangers
    for seat in _going_again(table, host):
        carry_over(seat, add_seat(again, seat.player, seat.holder_id))
    # TVs and spectators go with the players.
    for link in links_to(table.match).filter(role__in=(TV_ROLE, WATCH_ROLE)):
        link_for(again.match, link.role).holders.add(*link.holders.all())
    # The earlier table may have been an ordinary one, which its host could stop alone.
    again.by_agreement |= results.keep_with(table.match, again.match)
    store(read_scene(again))
    return again


def _going_again(table: Table, host: User) -> list[Seat]:
    """All the seats, but for those that a block keeps from the host or from an earlier seat."""
    seats = list(table.match.seats.select_related("player"))
    apart = kept_from([seat.holder_id for seat in seats if seat.holder_id])
    going, unwelcome = [], set(apart[host.pk])
    for seat in seats:
        if seat.holder_id not in unwelcome:
            going.append(seat)
            unwelcome |= apart[seat.holder_id or 0]
    if table.by_agreement and going != seats:
        # Nobody else could take the empty seat.
        raise Refused(_("Not everyone here can play. Open a new table."))
    return going


def _check_size(size: int) -> None:
    if not MIN_PLAYERS <= size <= MAX_PLAYERS:
        raise Refused(
            _("A table has %(least)s to %(most)s seats.")
            % {"least": digits(MIN_PLAYERS), "most": digits(MAX_PLAYERS)}
        )
