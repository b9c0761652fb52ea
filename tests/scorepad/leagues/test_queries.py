"""What a request reads, and that remembering it never keeps a withdrawn right alive."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection

from benchmarks import queries
from games import results
from games.models import Match
from games.permissions import SCORE
from scorepad.leagues.matches.entries import edited_by
from scorepad.leagues.models import Member


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's locks are queries too")
def test_the_commonest_writes_keep_to_their_queries(db):
    counts = queries.count()
    assert {
        name: counts[name] for name, most in queries.TARGETS.items() if counts[name] > most
    } == {}


def test_a_right_that_a_request_remembers_is_asked_again_under_the_lock(club):
    member = club.user_for("North")
    match = club.start("North", "East").match
    requested = Match.objects.get(pk=match.pk).for_one_request()
    assert member.has_perm(SCORE, match)
    assert member.has_perm(SCORE, requested)
    Member.objects.update(retired=True)
    assert not member.has_perm(SCORE, match)
    with pytest.raises(PermissionDenied):
        club.score(requested, 0, 5, user=member)


def test_a_correction_is_signed_by_whoever_is_named_and_by_nobody_else(club):
    match = club.start("North", "East").match
    club.score(match, 0, 200)
    editor = club.user_for("North")

    def signer(*by):
        left = match.rounds.get().scores.get(seat__number=1)
        left.left += 1
        left.save()
        results.settle(match, *by)
        return club.league.changes.first().user

    assert signer(editor) == editor
    assert signer() is None
    with edited_by(editor):
        signer()
    signers = club.league.changes.filter(action="corrected").values_list("user", flat=True)
    assert list(signers) == [editor.pk, None, editor.pk]
