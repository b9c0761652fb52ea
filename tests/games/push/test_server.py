import datetime

import pytest
from django.conf import settings
from django.utils import timezone

from games.live.finding import challenges
from scorepad.leagues.models import League
from scorepad.leagues.nights import upcoming
from tests.games.live.finding.helpers import finished, player_of
from tests.support.leagues import Club
from tests.support.server import wait_until
from tests.support.tables import Game, stacked


@pytest.mark.slow
def test_all_four_kinds_wait_while_the_server_is_down_and_then_arrive(server, push_service):
    server.stop()
    played, game, club = finished(), Game(), Club()
    users = [played.users[1], *game.users, club.user_for("West")]
    phones = [push_service.subscribe(user) for user in users]
    challenges.challenge(played.host, player_of(played, 1))
    game.start(stacked("AS", "2S"))
    # Wherever it is now just after noon.
    League.objects.update(time_zone=f"Etc/GMT{timezone.now().hour - 12:+}")
    club.league.refresh_from_db()
    upcoming.plan_nights(club.league, club.league.today(), datetime.time(15))

    server.start(RUMMY_PUSH_KEY=settings.RUMMY_PUSH_KEY)
    wait_until(lambda: all(phone.got for phone in phones), "the notifications")
    assert [
        [title.replace("\u2068", "").replace("\u2069", "") for title in phone.titles]
        for phone in phones
    ] == [
        ["North challenges you"],
        ["Your turn"],
        ["The cards are dealt"],
        ["Club night · Compass Club"],
    ]
