"""Codes that stand for a link: to join a table, or for a TV."""

import pytest

from games.accounts.guests import create_guest
from games.accounts.links import link_for, replace_link
from games.accounts.models import User
from games.codes import issuing
from games.codes.forms import CodeForm
from games.codes.models import Code
from games.codes.tickets import ticket_for
from games.live import agreements, seating, tables
from games.live.models import Proposal
from games.permissions import SCORE
from scorepad.leagues import organising
from scorepad.leagues.nights import running
from scorepad.leagues.permissions import PLAY, VIEW_LINK
from scorepad.pad import matches
from tests.scorepad.pad.helpers import new_pad
from tests.support.leagues import Club
from tests.support.pages import OpenForm
from tests.support.tables import Game

from .devices import WRONG, Device, grow_older

pytestmark = pytest.mark.django_db


@pytest.fixture
def lobby():
    return Game(people=1, size=3)


@pytest.mark.parametrize(
    "typed",
    [
        "K7M52V",
        " k7m 52v ",
        "K7M-52V",
        "k7m–52v.",
        "K۷Mـ۵۲V",
        "\u200fK٧M٥٢V",
        "K7MSZU",
        "Ｋ７Ｍ52V",
    ],
)
def test_typing_is_forgiven(typed):
    form = CodeForm({"code": typed})
    assert form.is_valid()
    assert form.cleaned_data["code"] == "K7M52V"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("K7M52", "six"), ("K7M52VV", "six"), ("ن7پ52ر", "English"), ("k7m5ov", "“O”")],
)
def test_what_cannot_be_a_code_is_told_why(typed, cause):
    assert cause in CodeForm({"code": typed}).errors["code"][0]


def test_one_code_seats_several_and_asks_a_newcomer_for_a_name(lobby):
    code = Device(lobby.host).code_on(lobby.path)
    assert Device(create_guest("East")).type(code).url == lobby.path
    newcomer = Device()
    assert newcomer.post(newcomer.type(code).url, {"name": "South"}).url == lobby.path
    assert [sitter.name for sitter in lobby.scene.sitters] == ["North", "East", "South"]


def test_a_code_is_changed_while_it_has_five_minutes_left_and_lasts_ten(lobby):
    host = Device(lobby.host)
    first = host.code_on(lobby.path)
    grow_older(Code, minutes=1)
    assert host.code_on(lobby.path) == first
    grow_older(Code, minutes=4, seconds=1)
    second = host.code_on(lobby.path)
    assert second != first
    assert Device().type(first).status_code == 302
    grow_older(Code, minutes=5)
    assert WRONG in Device().type(first).text
    assert Device().type(second).status_code == 302


def test_two_things_never_get_one_code(lobby, monkeypatch):
    monkeypatch.setattr(issuing, "random_text", iter(["AAAAAA", "AAAAAA", "CCCCCC"]).__next__)
    made = [issuing.code_for(link=link_for(lobby.match, role)).text for role in ("join", "tv")]
    assert made == ["AAAAAA", "CCCCCC"]


@pytest.mark.parametrize("end", ["replaced", "closed"])
def test_a_code_dies_with_its_link_and_the_page_is_told(lobby, end):
    host = Device(lobby.host)
    ticket = host.ticket_on(lobby.path)
    code = host.shown_for(ticket)["code"]
    if end == "replaced":
        replace_link(lobby.match, "join")
    else:
        seating.close(lobby.pk, lobby.host)
    assert WRONG in Device().type(code).text
    assert list(host.shown_for(ticket)) == ["note"]


def test_only_a_pages_own_ticket_gets_a_code(lobby):
    host = Device(lobby.host)
    elsewhere = ticket_for(link_for(lobby.match, "join").path, "//example.org").split(":")[0]
    forged = f"{elsewhere}:{host.ticket_on(lobby.path).split(':')[1]}"
    assert host.post("/code/current/", {"ticket": forged}).status_code == 400
    assert not Code.objects.exists()


def test_a_tv_that_sends_its_code_twice_is_one_guest_and_goes_on_to_the_rematch():
    game, tv = Game().start(), Device()
    code = Device(game.host).code_on(f"{game.path}links/tv/")
    form = OpenForm(tv, "/code/", "code")
    assert form.send(code=code).url == f"{game.path}tv/"
    del tv.cookies["sessionid"]
    assert form.send(code=code).url == f"{game.path}tv/"
    assert User.objects.count() == 3
    agreements.propose(game.pk, game.host, Proposal.STOP)
    rematch = tables.rematch(game.pk, game.host)
    assert tv.get(f"{rematch.get_absolute_url()}tv/").status_code == 200


def test_a_pads_tv_may_only_watch_and_goes_on_to_the_rematch():
    pad, tv = new_pad("4!,9,12", "0,90,60"), Device()
    page = pad.get_absolute_url()
    assert tv.type(Device(pad.created_by).code_on(page)).url == f"{page}tv/"
    assert not tv.user.has_perm(SCORE, pad)
    rematch = matches.rematch(pad.created_by, pad)
    assert tv.get(f"{rematch.get_absolute_url()}tv/").status_code == 200


def test_a_leagues_codes_lead_to_its_standings_and_its_night_until_the_link_is_replaced():
    club = Club()
    night = running.open_night(club.league, [club["North"], club["East"]])
    screens = {
        club.url("on_tv"): club.url("tv"),
        club.url("on_tv", season="all"): club.url("tv", season="all"),
        club.url("on_tv", night=night.pk): club.url("night_tv", night.pk),
    }
    for page, screen in screens.items():
        code, tv = Device(club.organiser).code_on(page), Device()
        assert tv.type(code).url == screen
        assert tv.get(screen).status_code == 200
    assert not tv.user.has_perm(PLAY, club.league)
    organising.replace_link(club.league, VIEW_LINK, club.organiser)
    assert tv.get(screen).status_code == 403
    assert WRONG in Device().type(code).text
