"""Figures about one player, which a league's pages and a player's own page both show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Count, F, Q
from django.utils.translation import gettext_lazy as _

from games.models import Round
from games.web.text import digits

T = TypeVar("T")

_ENDED_IT = Q(round__by=F("seat"))
_KNOCK = Q(round__end=Round.End.KNOCK)
# What players do within rounds, as conditions on a RoundScore.
FEATS = {
    "knocks": _KNOCK & _ENDED_IT,
    "undercuts": _KNOCK & ~_ENDED_IT & Q(won=True),
    "undercut": _KNOCK & _ENDED_IT & Q(won=False),
    "outs": Q(round__end=Round.End.OUT) & _ENDED_IT,
}
FEAT_COUNTS = {"rounds": Count("pk")} | {
    name: Count("pk", filter=condition) for name, condition in FEATS.items()
}
_FEAT_TITLES = {
    "knocks": _("Knocks"),
    "outs": _("Times gone out"),
    "undercuts": _("Undercuts made"),
    "undercut": _("Times undercut"),
}


class Figure(NamedTuple):
    title: str
    text: str
    # The address of the matches behind it, or what follows the part that all figures share.
    link: str = ""


class Rivalry(NamedTuple, Generic[T]):
    rival: T
    ahead: int
    level: int
    behind: int

    @property
    def played(self) -> int:
        return self.ahead + self.level + self.behind


def share_of(place: int, places: Sequence[int]) -> float:
    """Opponents beaten ÷ opponents, a tie counting half. `places` includes the player's own."""
    beaten = sum(other > place for other in places)
    return (beaten + (places.count(place) - 1) / 2) / (len(places) - 1)


def feat_figures(feats: Mapping[str, int], search: str = "") -> list[Figure]:
    """None for someone known only by results. Each leads to `search` and its name, if given."""
    titles = _FEAT_TITLES.items() if feats["rounds"] else ()
    return [
        Figure(str(title), digits(feats[name]), search and search + name) for name, title in titles
    ]


def head_to_head(meetings: Iterable[tuple[T, int, int]]) -> list[Rivalry[T]]:
    """Adds up (rival, the player's place, the rival's place). The most frequent comes first."""
    signs: defaultdict[T, Counter[int]] = defaultdict(Counter)
    for rival, own, theirs in meetings:
        signs[rival][(theirs > own) - (theirs < own)] += 1
    found = [Rivalry(rival, count[1], count[0], count[-1]) for rival, count in signs.items()]
    return sorted(found, key=lambda rivalry: -rivalry.played)
