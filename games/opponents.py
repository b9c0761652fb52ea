"""The ladder of ten animals as people meet it, and how far up it each user is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.accounts.models import Level, User
from games.models import Match, Seat
from games.web.faces import computer_face

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# A loss is heavy when it is by this many points, bonuses included, and the winner has this many
# times the total.
HEAVY_MARGIN, HEAVY_RATIO = 70, 3

# Each line must stay true of that level's `Talent` in games/bots/ladder.py.
_LINES = {
    Level.LEVEL1: _("Plays only what fits as it lies, and never moves a card."),
    Level.LEVEL2: _("Once in a while, hops a card from one meld to another."),
    Level.LEVEL3: _("Pecks out a card here and there, but misses most chances."),
    Level.LEVEL4: _("Sees about half the plays that move a card, and few big ones."),
    Level.LEVEL5: _("Sees most short plays, and lays them all down at once."),
    Level.LEVEL6: _("In no hurry: now and then keeps a play back."),
    Level.LEVEL7: _("Reins in about half its plays, then gallops home."),
    Level.LEVEL8: _("Hides most of its plays, and pounces late."),
    Level.LEVEL9: _("Misses little, shows little, and lies in wait."),
    Level.LEVEL10: _("Sees every play, and hoards its cards for one great finish."),
}


@dataclass(frozen=True)
class Opponent:
    rung: int
    level: str
    name: "StrOrPromise"
    line: "StrOrPromise"
    face: str

    @property
    def harder(self) -> "Opponent | None":
        return OPPONENTS[self.rung] if self.rung < len(OPPONENTS) else None

    @property
    def easier(self) -> "Opponent | None":
        return OPPONENTS[self.rung - 2] if self.rung > 1 else None


OPPONENTS = tuple(
    Opponent(rung, level.value, level.label, line, computer_face(level))
    for rung, (level, line) in enumerate(_LINES.items(), start=1)
)
_BY_LEVEL = {animal.level: animal for animal in OPPONENTS}


def opponent(level: str) -> Opponent | None:
    """None for a person, and for a computer player that is not on the ladder."""
    return _BY_LEVEL.get(level)


class Duel(NamedTuple):
    """A finished match between one person and one animal."""

    level: str
    my_place: int
    its_place: int
    my_total: float
    its_total: float

    @property
    def opponent(self) -> Opponent:
        return _BY_LEVEL[self.level]

    @property
    def won(self) -> bool:
        return self.my_place < self.its_place

    @property
    def lost_heavily(self) -> bool:
        return self.its_total >= max(self.my_total + HEAVY_MARGIN, self.my_total * HEAVY_RATIO)

    @property
    def leads_to(self) -> Opponent | None:
        """The animal to offer afterwards, if it is another."""
        if self.won:
            return self.opponent.harder
        return self.opponent.easier if self.lost_heavily else None


def duel_in(match: Match, seats: Sequence[Seat], own: Seat) -> Duel | None:
    """The match as the person in seat `own` had it, if it counts on the ladder."""
    rival, *others = (seat for seat in seats if seat != own)
    is_finished = match.status == Match.Status.FINISHED
    if others or own.program or not is_finished or not opponent(rival.player.bot):
        return None
    return Duel(rival.player.bot, own.place or 0, rival.place or 0, own.total, rival.total)


class Progress(NamedTuple):
    next: Opponent
    beaten: frozenset[str]

    @property
    def highest(self) -> int:
        """The highest rung beaten, or 0."""
        return max((_BY_LEVEL[level].rung for level in self.beaten), default=0)


def progress(user: object) -> Progress:
    """A win leads to the rung above it, and a heavy loss to the one below.

    Beating an easier animal than one's next, or losing to a harder one, moves nobody.
    """
    upcoming, beaten = OPPONENTS[0], set()
    for duel in _duels_of(user) if isinstance(user, User) else ():
        met = duel.opponent
        if duel.won:
            beaten.add(met.level)
            if met.rung >= upcoming.rung:
                upcoming = met.harder or met
        elif duel.lost_heavily and met.rung <= upcoming.rung:
            upcoming = met.easier or met
    return Progress(upcoming, frozenset(beaten))


def next_opponent(user: object) -> Opponent:
    return progress(user).next


def _duels_of(user: User) -> list[Duel]:
    rows = (
        Seat.objects.filter(
            player__user=user,
            program=False,
            match__status=Match.Status.FINISHED,
            match__hidden=False,
            match__seats__player__bot__in=list(_BY_LEVEL),
        )
        .exclude(match__seats__number=2)
        .order_by("match__ended_at", "match_id")
        .values_list(
            "match__seats__player__bot",
            *("place", "match__seats__place", "total", "match__seats__total"),
        )
    )
    return [Duel._make(row) for row in rows]
