"""Who is next for a user, and the faces that everybody wears."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles import finders

from games import results
from games.accounts.guests import create_guest, listed_player
from games.accounts.models import Level, Player
from games.bots.strategies import ALL_LEVELS
from games.engine.rules import Rules
from games.models import Match
from games.opponents import OPPONENTS, progress
from games.web.faces import Avatar, computer_face
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def played(user, level, mine, theirs, *others):
    """A finished match against the computer, with these totals."""
    bots = [Player.objects.create(name=name, bot=name) for name in (level, *others)]
    players = [listed_player(user, user.name), *bots]
    match = results.create_match(Match.Kind.ONLINE, players, Rules(rounds=1))
    match.seats.update(given_total=theirs)
    match.seats.filter(number=0).update(given_total=mine)
    results.settle(match)
    return match


@pytest.mark.parametrize(
    ("history", "upcoming", "highest"),
    [
        ([], 1, 0),
        ([(1, 30, 0)], 2, 1),
        ([(1, 0, 0)], 1, 0),
        ([(1, 0, 90)], 1, 0),
        ([(6, 30, 0), (1, 30, 0)], 7, 6),
        ([(3, 30, 0), (4, 0, 69)], 4, 3),
        ([(3, 30, 0), (4, 0, 70)], 3, 3),
        ([(3, 30, 0), (4, 80, 170)], 4, 3),
        ([(3, 30, 0), (4, 0, 70), (3, 5, 0)], 4, 3),
        ([(3, 30, 0), (10, 0, 120)], 4, 3),
        ([(10, 30, 0)], 10, 10),
    ],
)
def test_a_win_leads_up_and_a_heavy_loss_down(history, upcoming, highest):
    user = create_guest("North")
    for rung, mine, theirs in history:
        played(user, f"level{rung}", mine, theirs)
    found = progress(user)
    assert (found.next.rung, found.highest) == (upcoming, highest)


def test_only_ones_own_finished_matches_against_one_animal_count(django_assert_num_queries):
    game = Game(people=1, bots=["level9"]).start()
    played(create_guest("East"), "level8", 30, 0)
    played(game.host, "expert", 30, 0)
    played(game.host, "level7", 30, 0, "level6")
    Match.objects.filter(pk=played(game.host, "level5", 30, 0).pk).update(hidden=True)
    played(game.host, "level2", 30, 0)
    with django_assert_num_queries(1):
        assert progress(game.host) == (OPPONENTS[2], {"level2"})
        assert progress(AnonymousUser()) == (OPPONENTS[0], set())


def test_every_level_can_be_stored_and_every_face_has_a_picture():
    assert tuple(Level.values) == ALL_LEVELS
    computers = {computer_face(level) for level in ALL_LEVELS}
    assert len(computers) == len(OPPONENTS) + 1
    assert computers.isdisjoint(Avatar.values)
    assert all(finders.find(f"img/faces/{key}.svg") for key in (*computers, *Avatar.values))


def test_each_seat_has_the_name_and_face_of_its_player():
    game = Game(people=2, bots=["level4", "level4", "greedy"])
    game.host.avatar = Avatar.KITE
    game.host.save()
    assert [(sitter.name, sitter.face) for sitter in game.scene.sitters] == [
        ("North", "kite"),
        ("East", game.users[1].face),
        ("Swan", "swan"),
        ("Swan 2", "swan"),
        ("Greedy", "robot"),
    ]
