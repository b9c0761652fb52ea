from games.live.finding import blocking, challenges
from tests.support.push import send_waiting

from .helpers import finished, player_of


def test_a_challenge_is_told_once_and_its_acceptance_too(push_service):
    played = finished()
    north, east = (push_service.subscribe(user) for user in played.users)
    for _ in range(2):
        table = challenges.challenge(played.host, player_of(played, 1))
        send_waiting()
    [message] = east.got
    assert (message["title"], message["path"]) == (
        "\u2068North\u2069 challenges you",
        "/#challenges",
    )
    challenges.accept(played.users[1], table.match.slug)
    send_waiting()
    [message] = north.got
    assert message["body"] == "Your game with \u2068East\u2069 has started."
    assert message["path"] == table.get_absolute_url()


def test_a_challenge_that_was_answered_or_is_blocked_is_not_told(push_service):
    played = finished()
    east = push_service.subscribe(played.users[1])
    table = challenges.challenge(played.host, player_of(played, 1))
    challenges.decline(played.users[1], table.match.slug)
    send_waiting()
    blocking.block(played.users[1], player_of(played, 0))
    challenges.challenge(played.host, player_of(played, 1))
    send_waiting()
    assert not east.got
