"""A program written against a release keeps working."""

import json
import os
import subprocess
import sys

import pytest

from benchmarks.support import release
from tests.faults.sites import seat_tables
from tests.support.installation import Installation

from .keep import HERE, ROOT
from .python_api import breaks

pytestmark = pytest.mark.skipif(
    not (ROOT / ".git").exists() and not os.environ.get("CI"), reason="needs the git history"
)

PLAY_A_ROUND = """
import asyncio, json, sys
from benchmarks.support.client import Address
from benchmarks.support.party import Party

async def play(address, socket_url):
    party = await Party(Address(*json.loads(address)), socket_url).arrive()
    while party.mover:
        await party.move(party.choose())
    await party.next_round()
    await party.leave()

asyncio.run(play(*sys.argv[1:]))
"""


@pytest.fixture(scope="module", params=release.COMMITS)
def released(request, tmp_path_factory):
    return release.unpack(request.param, tmp_path_factory.mktemp("release"))


def python_in(checkout, *arguments, **environment):
    environment = {**os.environ, "DATABASE_URL": "", "REDIS_URL": "", **environment}
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=checkout, env=environment, text=True, timeout=180)


def test_every_route_command_flag_and_variable_stays(released, tmp_path):
    then, now = (
        set(python_in(checkout, HERE / "offer.py", RUMMY_DATA_DIR=tmp_path).splitlines())
        for checkout in (released, ROOT)
    )
    samples = {"route /pad/", "command start --port", "variable RUMMY_WORKERS"}
    assert samples <= then
    assert any(line.startswith("route /ws/") for line in then)
    assert sorted(then - now) == []


def test_every_offered_function_and_class_stays(tmp_path):
    """Later releases have offered no more Python than the first."""
    assert list(breaks(release.unpack("1.0.0", tmp_path), ROOT)) == []


PLAY_EVERY_LEVEL = """
from games.bots.arena import play_match
from games.engine.notation import format_move
from games.engine.rules import Rules

LEVELS = ["beginner", "casual", "greedy", "expert"]
for bots in (LEVELS[:2], LEVELS[2:], LEVELS, ["expert"] * 2):
    for rules in (Rules(target=60), Rules(target=25, jokers="free", knock_limit=25, draws=2)):
        for number in range(2):
            for played in play_match(bots, rules, 1, number).record.rounds:
                print(*map(format_move, played.moves), sep="\\n")
"""


def test_its_computer_players_make_the_same_moves(released):
    then, now = (python_in(at, "-c", PLAY_EVERY_LEVEL).splitlines() for at in (released, ROOT))
    assert len(then) > 1000
    assert now == then


def test_a_broken_function_is_noticed_and_a_moved_one_is_not(tmp_path):
    files = {
        "games/__init__.py": "",
        "games/views.py": "def page(request): ...",
        "games/cards.py": "def deal(pack): ...\ndef cut(pack): ...\ndef fan(hand): ...",
        "scorepad/__init__.py": "class Pad:\n    def save(self): ...",
    }
    later = {
        "games/views.py": "",
        "games/cards.py": "from .hands import fan\ndef deal(pack, seats): ...",
        "games/hands.py": "def fan(hand, wide=False): ...",
        "scorepad/__init__.py": "class Pad: ...",
    }
    for folder, contents in (("then", files), ("now", files | later)):
        for name, text in contents.items():
            (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / folder / name).write_text(text)
    assert sorted(breaks(tmp_path / "then", tmp_path / "now")) == [
        "games.cards.cut: gone",
        "games.cards.deal: Parameter was added as required",
        "scorepad.Pad.save: Public object was removed",
    ]


@pytest.mark.slow
def test_its_socket_client_plays_a_round_with_its_own_engine(released, tmp_path):
    site = Installation(tmp_path)
    server = site.serve()
    try:
        address = seat_tables(site, table={})["table"]
        python_in(released, "-c", PLAY_A_ROUND, json.dumps(address), server.socket_url)
    finally:
        site.stop_servers()
    code = "from games.models import Round; print([bool(r.end) for r in Round.objects.all()])"
    assert site.python(code) == "[True, False]"


def manage(checkout, folder, *arguments):
    return python_in(checkout, "manage.py", *arguments, RUMMY_DATA_DIR=folder / "data")


UNDO_THE_LAST_IMPORT = """
from games.models import Match, Seat
from scorepad.exchange.importing import undoing
from scorepad.exchange.models import Import

def shown():
    ended = Match.objects.exclude(ended_at=None)
    seats = Seat.objects.filter(match__in=ended, total__range=(155, 156))
    return list(seats.values_list("total", "match__status", "match__entry__record_id"))

((total, *rest),) = shown()
batch = Import.objects.first()
undoing.withdraw(batch, batch.league, undoing.later_edits(batch).token, None)
print(total, shown() == [(155, *rest)], Match.objects.count())
"""


@pytest.mark.slow
def test_a_match_that_its_import_replaced_comes_back_when_that_is_undone(released, tmp_path):
    manage(released, tmp_path, "migrate")
    for total in (155, 156):
        sheet = f"Date,North,East\n2025-01-19,{total},40\n2025-01-20,5,170\n"
        (tmp_path / "scores.csv").write_text(sheet)
        manage(released, tmp_path, "import_games", tmp_path / "scores.csv", "--league", "Club")
    manage(ROOT, tmp_path, "migrate")
    said = manage(ROOT, tmp_path, "shell", "--verbosity=0", "--command", UNDO_THE_LAST_IMPORT)
    assert said.split() == ["156.0", "True", "2"]


START_A_NIGHT = """
from games.accounts.models import User
from scorepad.leagues.nights.planning import propose
from scorepad.leagues.nights.running import open_night, start_game
from scorepad.leagues.organising import create_league
from scorepad.leagues.people.members import member_named

league, organiser = create_league("Club"), User.objects.create_user("centre")
league.organisers.add(organiser)
night = open_night(league, [member_named(league, f"Player {n}") for n in range(7)], table_size=4)
propose(night)
start_game(night, organiser)
"""
GO_ON_WITH_THE_NIGHT = """
from django.test import Client
from scorepad.leagues.models import Night
from scorepad.leagues.nights.running import end_night

night, browser = Night.objects.get(), Client(headers={"host": "localhost"})
browser.force_login(night.league.organisers.get())
page = browser.get(night.get_absolute_url()).text
print(night.format, night.planned, sum(f"Player {n}" in page for n in range(7)))
print(*map(len, night.sittings.get(started=True).tables), night.league.entries.count())
end_night(night)
print(browser.get(night.get_absolute_url()).status_code, Night.objects.get().ended)
"""


@pytest.mark.slow
def test_a_night_that_the_release_began_goes_on(released, tmp_path):
    manage(released, tmp_path, "migrate")
    manage(released, tmp_path, "shell", "--command", START_A_NIGHT)
    manage(ROOT, tmp_path, "migrate")
    said = manage(ROOT, tmp_path, "shell", "--verbosity=0", "--command", GO_ON_WITH_THE_NIGHT)
    assert said.splitlines() == ["night False 7", "4 3 2", "200 True"]
