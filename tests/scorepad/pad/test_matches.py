import pytest
from django.core.exceptions import PermissionDenied

from games.accounts.models import User
from games.models import Match
from games.permissions import END, SCORE, WATCH
from games.web.refusals import Refused
from scorepad.pad.matches import delete_pad, finish_early, rematch, resume, stop
from scorepad.pad.rounds import add_round, change_round
from scorepad.pad.undo import next_undo, undo

from .helpers import add, count_in_a_league, entry, holder, names, new_pad, places, round_id, totals

pytestmark = pytest.mark.django_db


def test_finishing_early_adds_round_bonuses_but_no_game_bonus():
    match = new_pad("0,7,30")
    finish_early(match.created_by, match)
    assert (totals(match), places(match)) == ([87, 0, 0], [1, 2, 2])
    resume(match.created_by, match)
    assert (match.status, totals(match)) == ("playing", [62, 0, 0])


def test_finishing_early_needs_a_round():
    match = new_pad()
    with pytest.raises(Refused, match="one finished round"):
        finish_early(match.created_by, match)


def test_a_match_finished_early_starts_afresh_when_its_only_round_is_deleted():
    match = new_pad("0,7,30")
    finish_early(match.created_by, match)
    change_round(match.created_by, match, round_id(match, 1), None)
    add(match, "0,1,2")
    assert match.status == "playing"


def test_an_abandoned_match_has_no_winner_and_can_be_resumed():
    match = new_pad("0,7,30")
    stop(match.created_by, match)
    assert (totals(match), places(match)) == ([62, 0, 0], [None] * 3)
    with pytest.raises(Refused, match="Resume it"):
        add(match, "0,1,2")
    resume(match.created_by, match)
    assert add(match, "0,1,2").round_number == 2


def test_someone_who_may_score_but_not_end_cannot_end_it_by_undo_either(monkeypatch):
    match = new_pad("0,7,30")
    keeper = match.created_by
    stop(keeper, match)
    resume(keeper, match)
    monkeypatch.setattr(User, "has_perm", lambda user, perm, obj: perm != END)
    for write in (stop, finish_early, lambda *args: undo(*args, next_undo(match).pk)):
        with pytest.raises(PermissionDenied):
            write(keeper, match)
    assert add_round(keeper, match, entry(match, "0,1,2")).round_number == 2


def test_a_rematch_keeps_players_rules_and_company_and_passes_the_deal():
    match = new_pad("0,70,30", target=75)
    scorer, watcher = holder(match, "score"), holder(match, "watch")
    again = rematch(scorer, match)
    assert rematch(match.created_by, match) == again
    assert (names(again), again.rules.target, again.first_dealer) == (names(match), 75, 1)
    assert match.created_by.has_perm(SCORE, again)
    assert (watcher.has_perm(WATCH, again), watcher.has_perm(SCORE, again)) == (True, False)


def test_only_whoever_opened_a_pad_deletes_it():
    match = new_pad("0,1,2")
    with pytest.raises(PermissionDenied):
        delete_pad(holder(match, "score"), match)
    delete_pad(match.created_by, match)
    assert not Match.objects.exists()


def test_a_league_match_is_not_deleted_from_the_pad():
    match = new_pad()
    count_in_a_league(match)
    with pytest.raises(PermissionDenied):
        delete_pad(match.created_by, match)
