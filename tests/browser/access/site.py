"""The league of tests/test_access.py, with tables, pads and imports in their other states too."""

from datetime import timedelta

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.codes.issuing import code_for
from games.engine.rules import Rules
from games.live import agreements, seating
from games.live.finding import challenges, search
from games.live.models import Proposal, Table
from scorepad.exchange.importing import jobs
from scorepad.exchange.models import Import, Upload
from scorepad.leagues import seasons
from scorepad.leagues.models import Night
from scorepad.leagues.nights import planning, running, upcoming
from scorepad.leagues.permissions import INVITE_LINK
from tests.games.coach.rounds import DEAL, GIFT_DEAL, GIFT_MOVES, MOVES, RULES, STRICT
from tests.scorepad.pad.helpers import new_pad
from tests.support.access import World
from tests.support.browser import session_key
from tests.support.competitions import Contest
from tests.support.leagues import Club, client_of, march
from tests.support.tables import Game, stacked

LONG_NAME = "Northnortheast" * 2 + "bynorth"
SHEET = b"Date,North,East,Kitty\n2025-04-14,275,40,70\n2025-04-15,90,160,95\n"
FAULTY_ROW = b"2025-04-16,90,3O1,9\n"
HANDS = "5H 6H 7H 9D 9H JK 2D 4D QD KC", "AS 2S 3S 9C 10D 9S 2C 4C 6C 8H"


class Site(World):
    """`things` has more values for addresses, and `sessions` a key for everyone who visits."""

    def __init__(self):
        super().__init__()
        self.things = {}
        self.users["guest"] = create_guest("W" * 40)
        self.users["invited"] = create_guest("West")
        link_for(self.club.league, INVITE_LINK).holders.add(self.users["invited"])
        self.users["asked by a device"] = asked = create_guest("West")
        client_of(None).post("/code/", {"code": code_for(guest=asked).text})
        self._league()
        self._tables()
        self._pads()
        self._imports()
        self.sessions = {name: session_key(user) for name, user in self.users.items() if user}

    def _add(self, name, user, **values):
        self.users[name], self.things[name] = user, values

    def _league(self):
        club = self.club
        february = march(1).replace(month=2)
        club.result(february, North=30, East=20, **{LONG_NAME: 10})
        closed = seasons.add_season(club.league, "February", february, february)
        seasons.close(closed, None)
        club.result(march(2), North=20, East=10)
        club.result(march(3), North=20, **{LONG_NAME: 900})
        club.score(self.pad, 4, 20)
        self.ids |= {"north": club["North"].pk, "east": club["East"].pk}
        self._add("invitation", None, token=link_for(club.league, INVITE_LINK).token)

        other = Club("Thursday Club")
        night = running.open_night(other.league, [other[name] for name in "ABCDEF"])
        planning.propose(night)
        running.start_game(Night.objects.get(pk=night.pk), other.organiser)
        self._add("night under way", other.organiser, slug=other.league.slug, night_id=night.pk)
        cup = Contest.championship(other, 6, cut=5).play().play().play()
        cup.result(cup.state.tables[0], "P03", "P02", "P01")
        self._add("championship", other.organiser, slug=other.league.slug, night_id=cup.pk)
        tomorrow = other.league.today() + timedelta(days=1)
        (planned,) = upcoming.plan_nights(other.league, tomorrow)
        self._add("planned night", other.user_for("A"), slug=other.league.slug, night_id=planned.pk)
        empty = Club("New Club")
        self._add("empty league", empty.organiser, slug=empty.league.slug)

    def _tables(self):
        def dealt(**options):
            return Game(**options).start(stacked(*HANDS, stock="JH 3C"))

        shared = Game(people=1, size=2)
        seating.add_companion(shared.pk, shared.host, "East")
        asked = dealt(by_agreement=True).arrive(0, 1)
        agreements.propose(asked.pk, asked.users[1], Proposal.STOP)
        short = Rules(**RULES.as_dict() | {"target": 25})
        games = {
            "lobby": Game(people=2, bots=["beginner"], size=4),
            "turn": dealt(hints=True, turn_seconds=86400).move(
                "draw", "play 5H 6H 7H", "draw", "play 5H 6H 7H 8H"
            ),
            "shared device": shared.start(stacked(*HANDS)),
            "proposal": asked,
            "round over": Game(rules=RULES).start(DEAL).move(*MOVES),
            "lost round": Game(rules=STRICT).start(GIFT_DEAL).move(*GIFT_MOVES),
            "match over": Game(rules=short).start(DEAL).move(*MOVES),
        }
        for name, game in games.items():
            self._add(name, game.host, slug=game.slug)
        over, searcher = games["match over"], create_guest("W" * 40)
        challenges.challenge(over.host, over.scene.sitters[1].player_id)
        self._add("challenged", over.users[1])
        self._add("search", searcher, slug=search.find(searcher, 1).match.slug)
        # So that it is on the public list, and does not end before the tour has come to it.
        Table.objects.filter(opening="search").update(host_left_at=None, due_at=None)
        left = Game()
        seating.remove(left.pk, left.host, left.seat_id(1))
        self._add("removed", left.users[1], slug=left.slug)

    def _pads(self):
        pads = {
            "new pad": new_pad(),
            "pad": new_pad("5!,3,K 10,9,60", "8,8,20,9,11", players=5),
            "pad over": new_pad("4!,9,12", "0,90,60"),
        }
        for name, match in pads.items():
            self._add(name, match.created_by, slug=match.slug)

    def _imports(self):
        club = Club("Importing Club")

        def upload(name, content):
            batch = Import.objects.create(league=club.league, user=club.organiser)
            Upload.objects.create(batch=batch, content=content)
            self._add(name, club.organiser, slug=club.league.slug, pk=batch.pk)
            return batch

        done = upload("imported", SHEET)
        jobs.claim(done)
        jobs.start(jobs.import_upload, done.pk, small=True)
        upload("faulty sheet", SHEET + FAULTY_ROW)
