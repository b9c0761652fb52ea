from games.accounts.guests import create_guest
from games.engine.rules import Rules
from games.live.finding import listing, search
from games.live.models import Table
from tests.games.live.conftest import EAST, KNOCK, NORTH
from tests.support.tables import NAMES, Game, stacked

DEAL = stacked(NORTH, EAST, stock="AS 2H 4S 6D 7C 10H")


def guests(count):
    return [create_guest(name) for name in NAMES[:count]]


def game_at(table):
    return Game.at(Table.objects.get(pk=table.pk).match)


def searching(user, rounds=1):
    """`user` has asked for an opponent, and has the page open."""
    game = game_at(search.find(user, rounds))
    return game.arrive(game.users.index(user))


def listed(people=1, size=2, **options):
    game = Game(people=people, size=size, **options).arrive(*range(people))
    listing.set_listed(game.pk, game.host, True)
    return game


def finished(among_strangers=False, **options):
    """North has beaten East."""
    game = Game(rules=Rules(rounds=1), **options).arrive(0, 1)
    if among_strangers:
        listing.set_listed(game.pk, game.host, True)
    return game.start(DEAL).move(*KNOCK)


def player_of(game, number):
    return game.scene.sitters[number].player_id


def holders(table):
    return [sitter.holder_id for sitter in game_at(table).scene.sitters]


def shown_to(user):
    return [offer.slug for offer in listing.open_to(user.pk, listing.offers())]
