"""A league for tests, built through the same functions that the pages use."""

import datetime

from django.test import Client
from django.urls import reverse

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.accounts.models import User
from games.engine.state import End
from games.models import Match
from scorepad.leagues import organising
from scorepad.leagues.matches import starting
from scorepad.leagues.matches.starting import Given
from scorepad.leagues.people import members, merges
from scorepad.leagues.permissions import VIEW_LINK
from scorepad.leagues.standings.table import standings
from scorepad.pad import corrections, rounds
from scorepad.pad.entries import Entry
from scorepad.pad.hands import Hand


def march(day):
    return datetime.date(2025, 3, day)


def account(name):
    return User.objects.create_user(name.lower().replace(" ", "-"), password="x", name=name)


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


class Club:
    """`club["North"]` is that member, added when first named."""

    def __init__(self, name="Compass Club", **options):
        self.organiser = account(f"Organiser of {name}")
        self.league = organising.create_league(name, self.organiser, **options)

    def __getitem__(self, name):
        return members.member_named(self.league, name)

    def url(self, name, *args, **query):
        return reverse(f"leagues:{name}", args=[self.league.slug, *args], query=query)

    def user_for(self, name, user=None):
        user = user or create_guest(name)
        merges.set_user(self[name], user)
        return user

    def viewer(self):
        user = create_guest()
        link_for(self.league, VIEW_LINK).holders.add(user)
        return user

    def result(self, day=None, **totals):
        lines = [Given(self[name].player, total, None) for name, total in totals.items()]
        return starting.enter_result(self.league, self.organiser, day or march(1), lines)

    def start(self, *names, by=None, kind=Match.Kind.PAPER, day=None):
        seated = [self[name] for name in names]
        return starting.start(self.league, by or self.organiser, seated, kind, day)

    def score(self, match, *left, by=0, user=None):
        """A round in which seat `by` knocks, or goes out if it has nothing left."""
        entry = round_entry(match, left, by)
        return rounds.add_round(user or self.organiser, match, entry).round_id

    def rank_by(self, ranking="share", best_of=None, minimum=0, place_points=(5, 3, 2, 1)):
        scoring = {
            "ranking": ranking,
            "best_of": best_of,
            "minimum": minimum,
            "place_points": list(place_points),
        }
        organising.change_scoring(self.league, scoring, self.organiser)

    def rows(self, season=None):
        self.league.refresh_from_db()
        return {row.member.name: row for row in standings(self.league, season).rows}

    def places(self, season=None):
        return {name: row.place for name, row in self.rows(season).items()}

    def ratings(self):
        return {name: row.tally.rating for name, row in self.rows().items()}


def correct(entry, *totals):
    """Give a match that has no rounds other totals, as an organiser does on its pad."""
    seats = entry.match.seats.values_list("pk", flat=True)
    organiser = entry.league.organisers.first()
    corrections.enter_result(organiser, entry.match, dict(zip(seats, totals, strict=True)))
    entry.refresh_from_db()


def round_entry(match, left, by=0):
    seats = list(match.seats.values_list("pk", flat=True))
    hands = {seat: Hand(value) for seat, value in zip(seats, left, strict=True)}
    return Entry(hands, End.KNOCK if left[by] else End.OUT, seats[by])
