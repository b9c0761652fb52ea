"""Where a person's name may stand without being tied to their account."""

import re
from collections.abc import Collection, Mapping

from django.db.models import QuerySet

from games.accounts.links import held_ids
from games.accounts.models import Player, User
from games.live.models import CHAT_LENGTH, Note
from games.models import Match, Seat
from games.permissions import SCORE_ROLE
from games.web.text import name_key
from scorepad.leagues.models import Entry
from scorepad.pad.models import Change

from ..models import Import


def claim_seats_on_others_pads(user: User) -> None:
    """Their name on a pad that they scored is them. The owner's other matches keep that name."""
    pads = Match.objects.filter(pk__in=held_ids(user, Match, SCORE_ROLE), entry=None)
    seats = Seat.objects.filter(match__in=pads.exclude(seats__player__user=user), player__user=None)
    own = None
    for seat in seats.select_related("player"):
        if name_key(seat.player.name) == name_key(user.name):
            own = own or Player.objects.create(name=user.name, user=user)
            rewrite_seatings(Change.objects.filter(match=seat.match_id), {seat.player_id: own})
            seat.player = own
            seat.save(update_fields=["player"])


def rewrite_seatings(changes: QuerySet[Change], players: Mapping[int, Player]) -> None:
    """A change of players keeps the names that it was made with, even of those who then left."""
    for change in changes.filter(kind=Change.Kind.PLAYERS).iterator():
        rows = [
            row for row in (change.before or []) + (change.after or []) if row["player"] in players
        ]
        for row in rows:
            player = players[row["player"]]
            row.update(player=player.pk, name=player.name)
        if rows:
            change.save(update_fields=["before", "after"])


def hide_mentions(
    names: Collection[str],
    notes: QuerySet[Note],
    imports: QuerySet[Import],
    entries: QuerySet[Entry],
) -> None:
    """In what others said, in matches' notes, and in what is remembered of an imported file."""
    if not names:
        return
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    mention = re.compile(rf"(?<![^\W_])(?:{longest_first})(?![^\W_])", re.IGNORECASE)
    for note in notes.exclude(text=""):
        if mention.search(note.text):
            note.text = mention.sub("…", note.text)[:CHAT_LENGTH]
            note.save(update_fields=["text"])
    for entry in entries.exclude(note=""):
        if mention.search(entry.note):
            entry.note = mention.sub("…", entry.note)
            entry.save(update_fields=["note"])
    for batch in imports.exclude(state__in=[Import.State.DRAFT, Import.State.RUNNING]):
        batch.file_name = mention.sub("…", batch.file_name)
        batch.error = mention.sub("…", batch.error)
        # All but the switches may quote the file, and only they are used again.
        batch.choices = {name: on for name, on in batch.choices.items() if on is True}
        batch.save(update_fields=["file_name", "error", "choices"])
