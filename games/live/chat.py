"""Short messages between the players, and the table's own announcements."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts.models import User
from games.web.limits import limit
from games.web.refusals import Refused
from games.web.text import digits, tidy

from .hosting import seats_of_player
from .models import CHAT_LENGTH, Note, Table
from .scene import Scene, Sitter
from .writes import changing

MESSAGES_ALLOWED, IN_SECONDS = 6, 15
NOTES_KEPT = 50
# Sent and stored in English, so that each reader gets them in their own language.
REACTIONS = (
    gettext_noop("Well played!"),
    gettext_noop("Oh no!"),
    gettext_noop("Thanks"),
    gettext_noop("One moment"),
    gettext_noop("Good game"),
)


def say(table_id: int, user: User, text: str) -> None:
    text = tidy(text)
    if not text:
        raise Refused(_("Type a message first."))
    if len(text) > CHAT_LENGTH:
        raise Refused(_("A message has at most %(most)s letters.") % {"most": digits(CHAT_LENGTH)})
    limit(f"chat:{user.pk}", MESSAGES_ALLOWED, IN_SECONDS)
    with changing(table_id) as scene:
        mine = seats_of_player(scene, user)
        if scene.table.among_strangers and text not in REACTIONS:
            raise Refused(_("Among strangers, chat is quick reactions only."))
        speaker = scene.in_turn if scene.in_turn in mine else None
        announce(scene, speaker or mine[0], Note.Kind.CHAT, text)


def announce(scene: Scene, about: Sitter, kind: str, text: str = "") -> None:
    notes = scene.table.notes
    notes.create(player_id=about.player_id, kind=kind, text=text)
    if old := list(notes.order_by("-pk").values_list("pk", flat=True)[NOTES_KEPT:]):
        notes.filter(pk__in=old).delete()


def notes_of(table: Table) -> list[Note]:
    return list(table.notes.select_related("player__merged_into").order_by("pk"))
