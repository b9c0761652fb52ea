"""Storing a whole league that was read from its file."""

from django.db import transaction

from games.live.pieces import in_pieces
from scorepad.leagues import seasons
from scorepad.leagues.models import League, Member, Season
from scorepad.leagues.people.members import member_named

from ..models import Import
from ..reading.names import exact_key
from .competitions import restore_competitions
from .people import humans_in
from .plan import Plan
from .saved_league import Saved, Values
from .storing import Store, still_running


def restore(batch: Import, league: League, saved: Saved) -> None:
    """Fill a league that nobody can see yet, as it has no organiser until the last step."""
    settings, reading, competitions = saved
    members: dict[str, Member] = {}
    for piece in in_pieces(settings.members):
        with transaction.atomic():
            still_running(batch)
            for values in piece:
                member = members[exact_key(values["name"])] = member_named(league, values["name"])
                member.retired, member.pinned_table = values["retired"], values["pinned_table"]
                member.save()
                batch.new_players.add(member.player)
    to_store = [(found, None) for found in reading.found]
    store = Store(batch, league, Plan(reading, to_store=list(to_store), series=batch.digest))
    names = {name for found in reading.found for name in humans_in(found)}
    store.players = {name: members[exact_key(name)].player for name in names}
    store.stage()
    restore_competitions(batch, league, competitions, members)
    with transaction.atomic():
        still_running(batch)
        League.objects.filter(pk=league.pk).update(**settings.league)
        for values in settings.members:
            if values["merged_into"]:
                player = members[exact_key(values["name"])].player
                player.merged_into = members[exact_key(values["merged_into"])].player
                player.save(update_fields=["merged_into"])
        for values in settings.seasons:
            season = _season(league, values)
            seasons.save(season, batch.user)
            batch.new_seasons.add(season)
            season.champions.set(members[exact_key(name)] for name in values["champions"])
        store.publish()
        if batch.user:
            league.organisers.add(batch.user)


def _season(league: League, values: Values) -> Season:
    fields = {k: v for k, v in values.items() if k not in ("champions", "matches_on_last_day")}
    season = Season(league=league, **fields)
    if (count := values["matches_on_last_day"]) is not None:
        in_time = league.entries.filter(day=season.last_day)[:count]
        season.closes_after = max(in_time.values_list("position", flat=True), default=0)
    return season
