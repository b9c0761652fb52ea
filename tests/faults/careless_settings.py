"""A server with one fault of each kind that the race driver looks for."""

from rummy_site.settings import *  # noqa: F403
from rummy_site.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.careless"]


def careless(get_response):
    from scorepad.leagues.forms.matches import PersonChoice, SeatsForm
    from scorepad.leagues.matches import duplicates, editing
    from scorepad.leagues.people import merges
    from scorepad.leagues.standings import cache
    from scorepad.pad import matches

    duplicates.same_result = lambda *args, **options: None
    cache._extend = lambda *args: None
    matches.delete_pad = None
    merges._check_mergeable = lambda *args: None
    # So that a person is seated twice whether the merge comes first or last.
    SeatsForm._field = lambda form, player: PersonChoice(form.league.members.all())
    editing.seat_players = lambda match, players: editing.results.change_players(
        [(match.seats.first(), players[0])]
    )
    return get_response
