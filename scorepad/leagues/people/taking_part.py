"""What a merge means for a league's competitions. Their seatings are never rewritten."""

from django.utils.translation import gettext as _

from games.web.refusals import Refused

from ..models import Member, Night, Sitting
from .spellings import player_ids


def games_of(member: Member) -> list[Sitting]:
    """The started games that seat them under any spelling, whether or not they have played."""
    own = set(Member.objects.filter(player__in=player_ids(member)).values_list("pk", flat=True))
    games = Sitting.objects.filter(night__league=member.league, started=True)
    return [
        game
        for game in games.select_related("night").order_by("pk")
        if any(own.intersection(table) for table in game.tables)
    ]


def check_apart(spelling: Member, kept: Member) -> None:
    """One person cannot have two seats in a game that is still to be decided."""
    kept_seats = set(games_of(kept))
    for game in games_of(spelling):
        if game in kept_seats and not (game.night.ended or game.night.is_night):
            raise Refused(
                _(
                    "%(one)s and %(other)s both have a seat in %(competition)s. Merge them once"
                    " it has ended."
                )
                % {"one": spelling.name, "other": kept.name, "competition": game.night.title}
            )


def hand_over(spelling: Member, kept: Member) -> None:
    """The kept name takes over the other's entries, and its answers unless it has its own."""
    for night in spelling.nights.filter(ended=False):
        if not night.declined.contains(kept):
            night.present.add(kept)
        night.present.remove(spelling)
    for night in spelling.declined_nights.filter(planned=True):
        if not night.present.contains(kept):
            night.declined.add(kept)
        night.declined.remove(spelling)


def hand_back(spelling: Member, kept: Member) -> None:
    """After a merge is undone, a competition under way goes to whichever name it has seated."""
    theirs = {game.night_id for game in games_of(spelling)}
    kept_own = {game.night_id for game in games_of(kept)}
    for night in Night.objects.filter(pk__in=theirs, present=kept, ended=False):
        night.present.add(spelling)
        if night.pk not in kept_own:
            night.present.remove(kept)
