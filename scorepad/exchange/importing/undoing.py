"""Taking an import out again: on request, or because it never finished."""

import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player, User
from games.live.pieces import delete_in_pieces
from games.models import Match
from games.web.refusals import Refused
from scorepad.leagues import history, seasons
from scorepad.leagues.models import Change, Entry, League
from scorepad.leagues.organising import delete_league
from scorepad.leagues.people.doubles import doubles_in
from scorepad.leagues.standings.cache import freshen, invalidate

from ..models import GIVEN_UP_AFTER, Import, ImportedMatch, Upload
from .visibility import set_hidden

DRAFTS_KEPT = datetime.timedelta(days=1)
ENDED = (Import.State.FAILED, Import.State.UNDONE)


class LaterEdits(NamedTuple):
    """What undoing an import would take with it."""

    changes: list[Change]
    corrections: list[ImportedMatch]

    @property
    def token(self) -> str:
        """Changes when they do, so that nobody undoes an edit that they were not shown."""
        return f"{len(self.changes)}-{len(self.corrections)}"


def under_way() -> Refused:
    return Refused(_("Another import is under way. Try again when it has finished."))


def later_edits(batch: Import) -> LaterEdits:
    corrections: list[ImportedMatch] = []
    done = ImportedMatch.objects.filter(batch__state=Import.State.DONE)
    wave = done.filter(replaces__origin__batch=batch)
    while found := list(wave.select_related("batch", "entry")):
        corrections += found
        wave = done.filter(replaces__in=wave.values("pk"))
    theirs = Q(entry__origin__batch=batch) | Q(entry__in=[row.pk for row in corrections])
    return LaterEdits(
        list(Change.objects.filter(theirs).select_related("user", "entry")), corrections
    )


@transaction.atomic
def withdraw(batch: Import, league: League, seen: str, by: User | None) -> None:
    """Hide the import's matches, and bring back those that it corrected. `clear` does the rest."""
    league = league.locked()
    if league.imports.filter(state=Import.State.RUNNING).exists():
        raise under_way()
    edits = later_edits(batch)
    if edits.token != seen:
        raise Refused(_("Something was edited just now. Look at the list again."))
    done = Import.objects.filter(pk=batch.pk, state=Import.State.DONE)
    if not done.update(state=Import.State.UNDONE, beat_at=timezone.now(), aliases={}):
        raise Refused(_("This import has been undone already."))
    # Later corrections of its matches go with it.
    later = ImportedMatch.objects.filter(pk__in=[row.pk for row in edits.corrections])
    later.update(batch=batch, replaces=None)
    set_hidden(Entry.objects.filter(origin__batch=batch), True)
    restored = Entry.objects.filter(replacements__batch=batch)
    for double in doubles_in(Match.with_hidden.filter(entry__in=restored)):
        raise Refused(
            _(
                "%(one)s and %(other)s are merged into one person, but play each other in a match"
                " that this would bring back. Separate them first."
            )
            % double.names
        )
    set_hidden(restored, False)
    for season in league.seasons.filter(pk__in=batch.new_seasons.values("pk")):
        if not league.entries.listed().during(season).exists():
            seasons.delete(season, by)
    _delete_emptied_competitions(batch, league)
    _hide_unused_members(batch, league)
    invalidate(league)
    history.log(league, "import_undone", by)


def _delete_emptied_competitions(batch: Import, league: League) -> None:
    """Those that were restored with the league, unless a match has been played in them since."""
    seated = league.entries.exclude(sitting=None)
    theirs = seated.filter(origin__batch=batch).values("sitting__night")
    others = seated.exclude(origin__batch=batch).values("sitting__night")
    league.nights.filter(pk__in=theirs).exclude(pk__in=others).delete()


def _hide_unused_members(batch: Import, league: League) -> None:
    """Of those that the import added. Merged spellings stay or go together."""
    seated = Player.objects.filter(
        seats__match__entry__in=league.entries.exclude(origin__batch=batch)
    )
    added = league.members.filter(player__in=batch.new_players.all(), player__user=None)
    unused = added.filter(claims=None, nights=None, declined_nights=None).exclude(player__in=seated)
    spellings = Player.objects.filter(member__league=league).exclude(merged_into=None)
    merges = [set(pair) for pair in spellings.values_list("pk", "merged_into")]
    going = set(unused.values_list("player", flat=True))
    while held := [pair for pair in merges if len(pair & going) == 1]:
        going.difference_update(*held)
    league.members.filter(player__in=going).update(hidden=True)


def fail(batch: Import, reason: str) -> None:
    running = Import.objects.filter(pk=batch.pk, state=Import.State.RUNNING)
    running.update(state=Import.State.FAILED, error=reason)


def clear(batch_id: int) -> None:
    """Remove the hidden rows of an import that failed or was undone. Safe to repeat."""
    batch = Import.objects.filter(pk=batch_id, state__in=ENDED).first()
    if batch is None:
        return
    same = Import.objects.filter(pk=batch_id)
    Upload.objects.filter(batch=batch).delete()
    matches = Match.with_hidden.filter(entry__origin__batch=batch)
    delete_in_pieces(matches, meanwhile=lambda: same.update(beat_at=timezone.now()))
    unused = batch.new_players.filter(Q(member=None) | Q(member__hidden=True), seats=None)
    # Another import may have taken over a hidden name, and be about to seat it.
    wanted = Import.new_players.through.objects.filter(import__state=Import.State.RUNNING)
    delete_in_pieces(unused.exclude(pk__in=wanted.values("player")))
    if (league := batch.league) and not league.deleted:
        founded = batch.founds_league and batch.state == Import.State.FAILED
        if founded and not league.entries.exists() and not league.organisers.exists():
            delete_league(league)
        else:
            freshen(league)
    same.update(beat_at=None)


def clear_all_abandoned() -> None:
    """Remove what crashed imports left hidden, and uploads that were never confirmed."""
    for batch_id in abandoned():
        clear(batch_id)


def abandoned() -> list[int]:
    """Give up the imports whose process has died, and say which are left to clear."""
    now = timezone.now()
    silent = Import.objects.filter(beat_at__lt=now - GIVEN_UP_AFTER)
    for batch in silent:
        fail(batch, _("The import was interrupted, and nothing was added."))
        if batch.state == Import.State.DONE:
            silent.filter(pk=batch.pk).update(beat_at=None)
    old = Import.objects.filter(beat_at=None, created_at__lt=now - DRAFTS_KEPT)
    if spent := list(old.filter(~Q(state=Import.State.DONE) | Q(league=None)).values_list("pk")):
        Import.objects.filter(pk__in=[pk for (pk,) in spent]).delete()
    return list(silent.filter(state__in=ENDED).values_list("pk", flat=True))
