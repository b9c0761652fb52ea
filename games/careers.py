"""What one user's finished matches add up to, online and on pads, in leagues or not."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from games import keepers
from games.accounts.links import held_ids
from games.accounts.models import Level, Player, User
from games.figures import FEAT_COUNTS, Figure, Rivalry, feat_figures, head_to_head, share_of
from games.models import Match, RoundScore, Seat
from games.opponents import opponent
from games.permissions import SCORE_ROLE, WATCH_ROLE, seats_of
from games.web.charts import LineChart, Series
from games.web.text import digits, name_key

RECENT = 6
# The chart has a point for each of the latest matches, which averages those that led up to it.
FEWEST_CHARTED, MOST_CHARTED, AVERAGED = 3, 30, 10


class Rival(NamedTuple):
    """One opponent, under however many names they were met."""

    # Tells apart two users of one name.
    user_id: int | None
    name: str
    face: str
    level: str = ""


class _Row(NamedTuple):
    match_id: int
    pk: int
    player_id: int
    holder_id: int | None
    place: int
    total: float
    rounds_won: int


class Played(NamedTuple):
    own: _Row
    others: list[tuple[Rival, _Row]]

    @property
    def won(self) -> bool:
        return self.own.place == 1

    @property
    def places(self) -> list[int]:
        return [self.own.place, *(seat.place for _rival, seat in self.others)]

    @property
    def best_other_total(self) -> float:
        return max(seat.total for _rival, seat in self.others)


class Career:
    """Four queries, however many matches there are."""

    def __init__(self, user: User) -> None:
        seats = Seat.objects.filter(match__in=_matches_around(user), place__isnull=False)
        self.played = list(_played_by(user, seats))
        self.feats: Counter[str] = Counter()
        self.best_round, best_match = 0, 0
        match_of = {played.own.pk: played.own.match_id for played in self.played}
        scores = RoundScore.objects.filter(round__counts=True, seat__in=seats)
        for row in scores.values("seat").annotate(most=Max("points"), **FEAT_COUNTS):
            if row["seat"] in match_of:
                self.feats.update({name: row[name] for name in FEAT_COUNTS})
                found = row["most"], match_of[row["seat"]]
                self.best_round, best_match = max(found, (self.best_round, best_match))
        latest = self.played[: -RECENT - 1 : -1]
        matches = Match.objects.in_bulk([best_match, *(one.own.match_id for one in latest)])
        self.best_match = matches.get(best_match) if self.best_round else None
        # One may have been deleted since the first query.
        self.recent = [
            (match, one) for one in latest if (match := matches.get(one.own.match_id)) is not None
        ]

    @property
    def figures(self) -> list[Figure]:
        runs = [len(list(run)) for won, run in groupby(self.played, attrgetter("won")) if won]
        best = Figure(_("Best round"), "")
        if self.best_match:
            best = Figure(best.title, digits(self.best_round), self.best_match.get_absolute_url())
        return [
            Figure(_("Played"), digits(len(self.played))),
            Figure(_("Won"), digits(sum(runs))),
            Figure(_("Most wins in a row"), digits(max(runs, default=0))),
            best,
            Figure(_("Rounds won"), digits(sum(one.own.rounds_won for one in self.played))),
            *feat_figures(self.feats),
        ]

    @property
    def friends(self) -> list[Rivalry[Rival]]:
        return self._rivalries(computers=False)

    @property
    def computers(self) -> list[Rivalry[Rival]]:
        """The ladder's first, from its foot."""

        def order(rivalry: Rivalry[Rival]) -> tuple[bool, int]:
            level = rivalry.rival.level
            return opponent(level) is None, Level.values.index(level)

        return sorted(self._rivalries(computers=True), key=order)

    @property
    def chart(self) -> LineChart | None:
        if len(self.played) < FEWEST_CHARTED:
            return None
        shares = [100 * share_of(one.own.place, one.places) for one in self.played]
        numbers = range(1, len(shares) + 1)[-MOST_CHARTED:]
        form = [fmean(shares[max(number - AVERAGED, 0) : number]) for number in numbers]
        return LineChart(
            title=_("Your success"),
            x_title=_("Match"),
            labels=[digits(number) for number in numbers],
            series=[Series(_("Success"), form)],
        )

    def _rivalries(self, computers: bool) -> list[Rivalry[Rival]]:
        return head_to_head(
            (rival, one.own.place, seat.place)
            for one in reversed(self.played)
            for rival, seat in one.others
            if bool(rival.level) == computers
        )


def _matches_around(user: User) -> QuerySet[Match]:
    """Those in which the user may have had a seat. A pad's keeper may only have typed the name."""
    followed = Q(kind=Match.Kind.PAPER, pk__in=held_ids(user, Match, SCORE_ROLE, WATCH_ROLE))
    by_hand = seats_of(user).filter(program=False)
    return Match.objects.filter(
        Q(pk__in=by_hand.values("match_id")) | followed, status=Match.Status.FINISHED
    ).exclude(keepers.plugged_in.withdrawn)


def _played_by(user: User, seats: QuerySet[Seat]) -> Iterator[Played]:
    """Oldest first."""
    in_order = seats.order_by("match__played_on", "match__ended_at", "match_id", "number")
    rows = [_Row._make(row) for row in in_order.values_list(*_Row._fields)]
    met = Player.objects.filter(pk__in=seats.values("player_id")).order_by("pk")
    players = met.select_related("user", "merged_into__user").in_bulk()
    rivals = _rivals(players.values())
    for _match_id, group in groupby(rows, attrgetter("match_id")):
        table = [(players[row.player_id], row) for row in group if row.player_id in players]
        if len(table) > 1 and (own := _own_seat(user, table)):
            yield Played(own, [(rivals[row.player_id], row) for _, row in table if row != own])


def _own_seat(user: User, table: Sequence[tuple[Player, _Row]]) -> _Row | None:
    """The seat of the user's own name, or the only one that they played, or their namesake's."""
    if named := [row for player, row in table if player.user_id == user.pk]:
        return named[0]
    if held := [(player, row) for player, row in table if row.holder_id == user.pk]:
        # A name from their own list is someone who shared their device.
        player, row = held[0]
        return row if len(held) == 1 and player.listed_by_id != user.pk else None
    unclaimed = {name_key(player.name): row for player, row in table if player.user_id is None}
    return unclaimed.get(name_key(user.name))


def _rivals(players: Collection[Player]) -> dict[int, Rival]:
    """By player. A name that was only typed stands for the one user who was met under it."""
    users: dict[int, Rival] = {}
    users_called: defaultdict[str, set[int]] = defaultdict(set)
    for player in players:
        if player.user_id:
            users[player.user_id] = Rival(player.user_id, player.label, player.face)
            users_called[name_key(player.label)].add(player.user_id)
    typed = {key: users[min(ids)] for key, ids in users_called.items() if len(ids) == 1}

    def rival(player: Player) -> Rival:
        if player.bot:
            return Rival(None, str(Level(player.bot).label), player.face, player.bot)
        if player.user_id:
            return users[player.user_id]
        return typed.setdefault(name_key(player.label), Rival(None, player.label, player.face))

    return {player.pk: rival(player) for player in players}
