"""Pads and rounds written as a scorer would say them."""

import json
from pathlib import Path

from django.utils import timezone

from games.accounts.guests import create_guest, listed_player
from games.accounts.links import link_for
from games.engine.rules import Rules
from games.engine.state import End
from scorepad.leagues.matches.entries import enter
from scorepad.pad.entries import Entry
from scorepad.pad.hands import read_hand
from scorepad.pad.matches import open_pad
from scorepad.pad.rounds import add_round
from scorepad.pad.seating import reseat
from tests.support.leagues import Club

NAMES = ("North", "East", "South", "West", "Centre")
CASES = Path(__file__).parents[2] / "cases"


def new_pad(*rounds, players=3, keeper=None, **rules):
    """A pad kept by `match.created_by`, with these rounds (see `entry`) already on it."""
    keeper = keeper or create_guest("Keeper")
    seated = [listed_player(keeper, name) for name in NAMES[:players]]
    match = open_pad(keeper, seated, Rules(**rules), timezone.localdate())
    for text in rounds:
        add(match, text)
    return match


def entry(match, text):
    """`5!, 3, K 10`: the hands in seat order, with `!` on the knocker's. A 0 went out."""
    typed = dict(zip(seat_ids(match), text.split(","), strict=True))
    hands = {seat: read_hand(hand.replace("!", "")) for seat, hand in typed.items()}
    knocker = next((seat for seat, hand in typed.items() if "!" in hand), None)
    out = next((seat for seat, hand in hands.items() if hand.value == 0), None)
    return Entry(hands, End.KNOCK if knocker else End.OUT if out else End.STOCK, knocker or out)


def add(match, text, **options):
    return add_round(match.created_by, match, entry(match, text), **options)


def posted(match, text, **fields):
    """A round as a device's outbox sends it."""
    data = entry(match, text).as_json()
    hands = {f"hand_{seat}": hand for seat, hand in data["hands"].items()}
    return {"id": "a", "action": "add", "end": data["end"], "by": data["by"] or ""} | hands | fields


def holder(match, role, name=""):
    user = create_guest(name)
    link_for(match, role).holders.add(user)
    return user


def seat_ids(match):
    return list(match.seats.values_list("pk", flat=True))


def round_id(match, number):
    return match.rounds.get(number=number).pk


def totals(match):
    return [seat.total for seat in match.seats.all()]


def places(match):
    return [seat.place for seat in match.seats.all()]


def names(match):
    return [seat.name for seat in match.seats.all()]


def paper_cases():
    """Each record that was scored on paper, with what replaying it gives."""
    records, results = (
        map(json.loads, (CASES / name).read_text().splitlines())
        for name in ("matches.jsonl", "matches.expected.jsonl")
    )
    return [
        (record, result)
        for record, result in zip(records, results, strict=True)
        if record.get("rounds") and all("left" in each for each in record["rounds"])
    ]


def count_in_a_league(match):
    """Returns a player of that league, called Member. The pad's keeper is a member too."""
    club = Club()
    club.user_for("Keeper", match.created_by)
    enter(club.league, match)
    return club["Member"].player


def swap_player(user, match, seat, player):
    order = [(each, player if each == seat else each.player) for each in match.seats.all()]
    reseat(user, match, order)
