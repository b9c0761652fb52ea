"""What a release's sample database holds, read through today's code."""

from django.apps import apps
from django.test import Client
from django.utils import timezone

from games.accounts.links import ROLES
from games.accounts.models import Link, User
from games.bots.strategies import choose_move
from games.engine.record import positions, replay
from games.engine.record_json import record_to_json
from games.engine.rules import Rules
from games.live import chat, rounds, turns
from games.live.finding import blocking, challenges, listing
from games.live.models import Table
from games.live.scene import read_scene
from games.live.writes import changing
from games.models import Match
from games.programs.tokens import make_token
from games.push import devices, services
from games.records import for_records, record_of
from scorepad.leagues.models import League
from tests.support.push import Browser
from tests.support.tables import Game

PASSWORD = "a sample phrase"


def add_more():
    """What the demo lacks, around one account. Returns the token that the account made."""
    game = Game(people=3, rules=Rules(target=50), turn_seconds=60).start()
    chat.say(game.pk, game.host, "سلام")
    play_to_the_end(game.pk)
    game.host.username = "north"
    game.host.set_password(PASSWORD)
    game.host.save()
    game.host.daily_results.create(day=timezone.localdate(), hints=1)
    # No server posts to this address, as it is not a push service's.
    devices.subscribe(game.host, language="fa", **Browser("https://push.invalid").fields)
    north, _, south = (sitter.player_id for sitter in game.scene.sitters)
    challenges.challenge(game.users[1], north)
    blocking.block(game.host, south)
    lobby = Game(size=4)
    listing.set_listed(lobby.pk, lobby.host, True)
    return make_token(game.host, "A sample")


def play_to_the_end(table_id):
    while (scene := read_scene(Table.objects.get(pk=table_id))).playing:
        if mover := scene.in_turn:
            turns.submit(
                table_id,
                mover.number,
                choose_move("greedy", scene.view(mover.number), 0),
                scene.table.position,
                f"sample-{scene.table.position}",
                actor=turns.Actor.BOT if mover.bot else turns.Actor.PERSON,
                user_id=mover.holder_id,
            )
        else:
            with changing(table_id) as between:
                rounds.deal_round(between.table)


def read():
    matches = for_records(Match.objects.order_by("pk"))
    ours = [model for model in apps.get_models() if model.__module__.startswith(("games", "score"))]
    return {
        "rows": {model._meta.label: len(list(model._base_manager.all())) for model in ours},
        "records": [record_to_json(record_of(match)) for match in matches],
        "results": [[[seat.total, seat.place] for seat in match.seats.all()] for match in matches],
        "leagues": [league.name for league in League.objects.order_by("pk")],
        "push_key": services.public_key(),
        "links": [link.path for link in Link.objects.filter(revoked=False).order_by("pk")],
    }


def tables_of(token):
    answer = Client().get("/api/v1/tables?over=true", headers={"Authorization": f"Bearer {token}"})
    return answer.json()


def use():
    """Sign in, follow every link, and finish the first match that was in mid-round."""
    assert User.objects.get(username="north").check_password(PASSWORD)
    scenes = [read_scene(table) for table in Table.objects.order_by("pk")]
    scene = next(scene for scene in scenes if scene.state and scene.state.table)
    assert positions(scene.table.round.deal.played(), scene.rules)[-1] == scene.state
    play_to_the_end(scene.table.pk)
    match = Match.objects.get(pk=scene.table.pk)
    links = Link.objects.filter(revoked=False, role__in=ROLES)
    return {
        "status": match.status,
        "stored": [seat.total for seat in match.seats.all()],
        "replayed": replay(record_of(match)).totals,
        "pages": [
            Client().post(link.path, {"name": "West"}, follow=True).status_code for link in links
        ],
    }
