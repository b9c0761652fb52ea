"""“Find an opponent”: a lobby for two, which starts when the next person asks for its length."""

from datetime import timedelta
from itertools import combinations

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.engine.cards import MIN_PLAYERS
from games.engine.rules import Rules
from games.models import Match
from games.opponents import next_opponent
from games.web.locks import lock
from games.web.refusals import Refused

from .. import seating, tables
from ..hosting import check_waiting, seats_of_player
from ..models import DAY, Opening, Table
from ..scene import read_scene
from ..strangers import TURN_SECONDS
from ..writes import changing, discard, locked
from .hall import in_the_hall, lobbies, shut_out

# Someone who has just asked counts as there while their page loads.
ARRIVING = timedelta(seconds=15)
# A game in which nobody has moved for this long keeps nobody from another.
STALLED = timedelta(minutes=10)


def find(user: User, rounds: int) -> Table:
    """The table at which `user` now plays or waits. Asking again leads to the same one."""
    with in_the_hall():
        lock(lobbies(Opening.SEARCH))
        if playing := under_way(user):
            return playing
        alike = [table for table in _attended() if table.match.rules.rounds == rounds]
        closed_to = shut_out(alike)
        for table in alike:
            if user.pk not in closed_to[table.pk]:
                return meet(table, user)
        own = next((one for one in searches_of(user) if one.match.rules.rounds == rounds), None)
        if own is None:
            return _open(user, rounds)
        with changing(own.pk) as scene:
            scene.table.moved_at = timezone.now()
        return own


def pair_the_waiting() -> None:
    """Bring together two who each wait at a table, as after one was away or was stood up."""
    if _next_pair() is None:
        return
    with in_the_hall():
        lock(lobbies(Opening.SEARCH))
        if pair := _next_pair():
            meet(*pair)


def meet(table: Table, user: User, name: str = "") -> Table:
    """In the hall: give `user` the other seat of a search or a challenge, and deal."""
    left = end_searches(user)
    with changing(table.pk) as scene:
        check_waiting(scene)
        seating.seat(scene, user, name)
        scene.table.took_over = left
    assert table.host
    tables.start(table.pk, table.host)
    return table


def play_the_computer(table_id: int, user: User) -> None:
    """End the search with a game of its length against `user`'s next animal."""
    with locked(table_id) as table:
        scene = read_scene(table)
        seats_of_player(scene, user)
        if not scene.waiting:
            return  # A second tap, or an opponent came first. The page shows the game either way.
        if table.opening != Opening.SEARCH:
            raise Refused(_("You are not looking for an opponent at this table."))
        table.opening, table.among_strangers, table.turn_seconds, table.hints = "", False, 0, True
        table.notes.all().delete()
        table.save()
        seating.add_bot(table_id, user, next_opponent(user).level)
        tables.start(table_id, user)


def under_way(user: User) -> Table | None:
    """The game at which strangers are waiting for `user` now, unless the computer sits in."""
    return _under_way(user).first()


def with_a_free_host(waiting: QuerySet[Table]) -> QuerySet[Table]:
    """A page may stay open while its player is in another game."""
    return waiting.filter(~Exists(_under_way(OuterRef("host"))), host__isnull=False)


def searches_of(user: User) -> QuerySet[Table]:
    return lobbies(Opening.SEARCH).filter(match__seats__holder=user)


def end_searches(user: User) -> str:
    """Close the tables at which `user` searches. Returns the slug that their page was at."""
    slug = ""
    lock(searches_of(user))
    for table in searches_of(user):
        slug = table.match.slug
        discard(table)
    return slug


def _open(user: User, rounds: int) -> Table:
    left, options = end_searches(user), tables.Options(turn_seconds=TURN_SECONDS)
    table = tables.open_table(user, Rules(rounds=rounds), size=MIN_PLAYERS, options=options)
    with changing(table.pk) as scene:
        scene.table.opening, scene.table.among_strangers = Opening.SEARCH, True
        scene.table.took_over = left
        seating.seat(scene, user)
    return table


def _attended() -> QuerySet[Table]:
    is_there = Q(host_left_at=None) | Q(moved_at__gt=timezone.now() - ARRIVING)
    return with_a_free_host(lobbies(Opening.SEARCH)).filter(is_there).select_related("host")


def _under_way(user: User | OuterRef) -> QuerySet[Table]:
    return Table.objects.filter(
        Q(match__seats__holder=user, match__seats__chair__stand_in=False),
        among_strangers=True,
        turn_seconds__lt=DAY,
        moved_at__gt=timezone.now() - STALLED,
        match__status=Match.Status.PLAYING,
    )


def _next_pair() -> tuple[Table, User] | None:
    waiting = [(table, table.match.rules.rounds) for table in _attended()]
    alike = [(a, b) for (a, one), (b, other) in combinations(waiting, 2) if one == other]
    closed_to = shut_out([table for table, _rounds in waiting]) if alike else {}
    for first, second in alike:
        is_barred = second.host_id in closed_to[first.pk] or first.host_id in closed_to[second.pk]
        if second.host and not is_barred:
            return first, second.host
    return None
