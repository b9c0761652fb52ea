import datetime
import random
from contextlib import suppress

import pytest
from django.utils.html import strip_tags

from games.engine.rules import Rules
from games.records import record_of
from games.web.refusals import Refused
from scorepad.pad import matches
from scorepad.pad.corrections import correct_details, enter_result
from scorepad.pad.rounds import add_round, change_round
from scorepad.pad.seating import reseat
from scorepad.pad.sheet import Sheet
from scorepad.pad.undo import next_redo, next_undo, redo, undo

from .helpers import add, entry, holder, new_pad, round_id, seat_ids, totals

pytestmark = pytest.mark.django_db


def picture(match):
    rounds = list(match.rounds.values_list("pk", "number", "counts"))
    return record_of(match), rounds, totals(match), match.first_dealer, match.status


def make_any_change(match, chance):
    user = match.created_by
    text = f"{chance.randint(1, 5)}!,{chance.randint(1, 60)},K {chance.randint(2, 9)}"
    some_round = chance.choice([each.pk for each in match.rounds.all()] or [0])
    seats = chance.sample(list(match.seats.all()), 3)
    day = datetime.date(2024, 1, chance.randint(1, 31))
    changes = [
        lambda: add(match, text),
        lambda: add(match, text, before=some_round),
        lambda: change_round(user, match, some_round, entry(match, text)),
        lambda: change_round(user, match, some_round, None),
        lambda: reseat(user, match, list(zip(seats, chance.sample("ABCD", 3), strict=True))),
        lambda: correct_details(user, match, played_on=day, rules=Rules(target=day.day * 25)),
        lambda: chance.choice([matches.stop, matches.finish_early, matches.resume])(user, match),
    ]
    with suppress(Refused):
        chance.choice(changes)()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_undo_and_redo_walk_through_every_earlier_sheet(seed):
    chance = random.Random(seed)
    match = new_pad("0,1,2", "3!,9,9")
    pictures = {next_undo(match).pk: picture(match)}
    for _ in range(20):
        make_any_change(match, chance)
        pictures[next_undo(match).pk] = picture(match)
    steps = list(pictures.values())
    assert len(steps) > 10
    for earlier in reversed(steps[:-1]):
        undo(match.created_by, match, next_undo(match).pk)
        assert picture(match) == earlier
    for later in steps[1:]:
        redo(match.created_by, match, next_redo(match).pk)
        assert picture(match) == later


def test_a_double_tap_undoes_one_change():
    match = new_pad("0,1,2", "0,3,4")
    latest = next_undo(match).pk
    undo(match.created_by, match, latest)
    with pytest.raises(Refused, match="has changed since"):
        undo(match.created_by, match, latest)
    assert match.rounds.count() == 1


def test_a_new_change_ends_the_chance_to_redo():
    match = new_pad("0,1,2")
    undo(match.created_by, match, next_undo(match).pk)
    add(match, "0,3,4")
    assert next_redo(match) is None


def test_undoing_a_result_reopens_the_pad():
    match = new_pad()
    enter_result(match.created_by, match, dict.fromkeys(seat_ids(match), 5))
    undo(match.created_by, match, next_undo(match).pk)
    assert (match.status, totals(match)) == ("playing", [0, 0, 0])


def test_the_history_says_who_changed_what():
    match = new_pad("4!,9", players=2)
    nameless, gone = holder(match, "score"), holder(match, "score", "Gone")
    change_round(nameless, match, round_id(match, 1), entry(match, "0,K 9"))
    add_round(gone, match, entry(match, "8,9"))
    undo(match.created_by, match, next_undo(match).pk)
    gone.delete()
    lines = Sheet(match, nameless).history
    assert [(line.author, line.title) for line in lines] == [
        ("Keeper", "Undone: Round 2 entered"),
        ("Someone who has left", "Round 2 entered"),
        ("Scorekeeper 2", "Round 1 corrected"),
        ("Keeper", "Round 1 entered"),
    ]
    assert strip_tags(lines[2].before) == "North 4 (knocked) · East 9"
    assert strip_tags(lines[2].after) == "North 0 (went out) · East 19"
