from .cache import Rating, Standing
from .entry import Change, Entry
from .league import League, Ranking, Season, TieBreak
from .member import Claim, Member
from .night import Night, Sitting

__all__ = [
    "Change",
    "Claim",
    "Entry",
    "League",
    "Member",
    "Night",
    "Ranking",
    "Rating",
    "Season",
    "Sitting",
    "Standing",
    "TieBreak",
]
