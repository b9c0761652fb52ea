"""The queries of a league's commonest writes, each counted over a whole request."""

import datetime
from typing import Any

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.figures import Figure
from benchmarks.support.release import release_and_today

ROUND, LAST_ROUND, NIGHT = "Saving a round", "Ending its match", "Starting a night of 60"
TARGETS = {ROUND: 25, LAST_ROUND: 40, NIGHT: 60}


class Club:
    """A league of 60 in mid-season. Its first four members have played a match today."""

    def __init__(self) -> None:
        from games.accounts.guests import create_guest
        from games.accounts.models import User
        from scorepad.leagues import organising, seasons
        from scorepad.leagues.matches.starting import Given, enter_result
        from scorepad.leagues.people.members import add_member, member_named
        from scorepad.leagues.standings.cache import freshen

        self.organiser = User.objects.create_user("organiser", password="unused")
        self.league = league = organising.create_league("Club", self.organiser)
        today, month = league.today(), datetime.timedelta(days=30)
        seasons.add_season(league, "Season", today - month, today + month)
        self.scorer = create_guest("Scorer")
        others = [member_named(league, f"Player {number}") for number in range(59)]
        self.members = [add_member(league, "Scorer", self.scorer), *others]
        lines = [Given(member.player, 10 * n, None) for n, member in enumerate(self.members[:4])]
        enter_result(league, self.organiser, today, lines)
        freshen(league)

    def score_a_match(self, route: str) -> dict[str, int]:
        """A member sends three rounds to a pad of four. The second and third are counted."""
        from scorepad.leagues.matches.starting import start

        match = start(self.league, self.organiser, self.members[:4], "paper").match
        seats, counts = list(match.seats.all()), []
        for number, left in enumerate((2, 3, 60)):
            hands = {f"hand_{seat.pk}": left if seat.number else 0 for seat in seats}
            seen = max((round.pk for round in match.rounds.all()), default=0)
            sent = {"id": number, "action": "add", "end": "out", "by": seats[0].pk, "seen": seen}
            address = f"{match.get_absolute_url()}{route}/"
            counts.append(self._post(self.scorer, address, sent | hands))
        if self.league.entries.counted().count() != 2:
            raise RuntimeError("The last round did not end the match.")
        return {ROUND: counts[1], LAST_ROUND: counts[2]}

    def start_a_night(self) -> dict[str, int]:
        from scorepad.leagues.nights import planning, running

        night = running.open_night(self.league, self.members)
        planning.propose(night)
        address = reverse("leagues:night_act", args=[self.league.slug, night.pk])
        count = self._post(self.organiser, address, {"action": "start"})
        if self.league.entries.under_way().count() != 15:
            raise RuntimeError("The night did not start at every table.")
        return {NIGHT: count}

    def _post(self, user: Any, address: str, data: dict[str, Any]) -> int:
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        # The day's first request renews the session.
        client.get(reverse("games:history"))
        with CaptureQueriesContext(connection) as queries:
            status = client.post(address, data).status_code
        if status >= 400:
            raise RuntimeError(f"{address} was answered with {status}.")
        return len(queries)


def count() -> dict[str, int]:
    club = Club()
    return club.score_a_match("rounds") | club.start_a_night()


def count_changes() -> dict[str, int]:
    """Today's pages send their rounds to another address than release 1.0.0's."""
    return Club().score_a_match("changes")


def run() -> list[Figure]:
    with release_and_today() as (release, today):
        then, now = release.call(count), today.call(count)
    with release_and_today() as (_release, today):
        now |= {name: max(now[name], each) for name, each in today.call(count_changes).items()}
    return [
        Figure(name, now[name], "queries", at_most=most, note=f"{then[name]} in release 1.0.0")
        for name, most in TARGETS.items()
    ]
