"""A table's page in HTML: the quick parts that each move changes, and the panels around them."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, gettext_noop

from games.accounts.links import link_for, roles_of
from games.accounts.models import Level, User
from games.engine.view import SeatView
from games.models import Match
from games.permissions import TV_ROLE, WATCH, WATCH_ROLE
from games.scoreboard import scoreboard
from games.web.rules_form import describe_rules
from games.web.text import bdi

from . import agreements, seating
from .chat import notes_of
from .forms import SetUpForm
from .hosting import is_host
from .mail import can_be_mailed
from .models import CHAT_LENGTH
from .scene import Scene, Sitter
from .sight import Status, Strip, position_of, status_of, strip_of

INDENTATION = re.compile(r"\n\s+")
# Sent and stored in English, so that each reader gets them in their own language.
REACTIONS = (
    gettext_noop("Well played!"),
    gettext_noop("Oh no!"),
    gettext_noop("Thanks"),
    gettext_noop("One moment"),
    gettext_noop("Good game"),
)


@dataclass
class Viewer:
    """One open page. Where seats share a device, no hand shows until its player asks."""

    user: User
    tv: bool = False
    # The seat that asked, and the round and turn in which it did.
    revealed: tuple[int, int, int] | None = None
    # The notes and the speakers of the chat that the page has, which need not be sent again.
    chat_shown: tuple[list[int], list[int]] | None = None
    # Whether the page shows the last result as one that is yet to be put away.
    unread_shown: bool = False

    def seats(self, scene: Scene) -> list[Sitter]:
        return [] if self.tv else scene.held_by(self.user.pk)

    def has_unread(self, scene: Scene) -> bool:
        return any(sitter.seen_round < scene.finished_rounds for sitter in self.seats(scene))

    def reveal(self, scene: Scene, seat: int) -> None:
        self.revealed = None
        if scene.state and scene.snapshot:
            self.revealed = (seat, scene.snapshot.number, scene.state.turn)

    def view(self, scene: Scene) -> SeatView | None:
        numbers = [sitter.number for sitter in self.seats(scene)]
        if len(numbers) == 1:
            return scene.view(numbers[0])
        if self.revealed and scene.state and scene.snapshot:
            seat, round_number, turn = self.revealed
            same_round = round_number == scene.snapshot.number
            if seat in numbers and same_round and scene.state.turn in (turn, seat):
                self.reveal(scene, seat)
                return scene.view(seat)
        self.revealed = None
        return scene.view(None)


def quick_parts(scene: Scene, viewer: Viewer) -> dict[str, SafeString]:
    view, language, deadline = viewer.view(scene), get_language(), scene.table.deadline
    left = max(int((deadline - timezone.now()).total_seconds() * 1000), 0) if deadline else ""
    status = status_of(scene, view, viewer.seats(scene))
    return {
        "strip": _strip_html(strip_of(scene), language),
        "status": _status_html(status, language),
        "hand_owner": _hand_owner_html(scene, status.shown_seat),
        "position": format_html(
            '<div id="position" hidden data-position="{}" data-clock="{}"></div>',
            json.dumps(position_of(scene, view), separators=(",", ":")),
            left,
        ),
    }


def result_button(scene: Scene, viewer: Viewer) -> str:
    """The one part of the panels that changes when a result is put away, if it has."""
    if viewer.unread_shown == (unread := viewer.has_unread(scene)):
        return ""
    viewer.unread_shown = unread
    context = {"unread": unread, "playing": scene.playing}
    return render_to_string("live/parts/result.html#button", context)


def panels(request: HttpRequest, scene: Scene, viewer: Viewer) -> SafeString:
    template = "live/tv_panels.html" if viewer.tv else "live/panels.html"
    context = _panel_context(scene, viewer)
    chat = ([note.pk for note in context["notes"]], context["my_players"])
    context["sends_chat"], viewer.chat_shown = chat != viewer.chat_shown, chat
    context["unread"] = viewer.unread_shown = viewer.has_unread(scene)
    # Socket messages are not compressed, and a fifth of this one would be blanks.
    return SafeString(INDENTATION.sub("\n", render_to_string(template, context, request)))


def rematch_to_watch(scene: Scene, user: User) -> Match | None:
    pk = scene.table.rematch_id
    rematch = Match.objects.filter(pk=pk).first() if pk else None
    return rematch if rematch and user.has_perm(WATCH, rematch) else None


def _panel_context(scene: Scene, viewer: Viewer) -> dict[str, Any]:
    table, match, user = scene.table, scene.table.match, viewer.user
    mine, hosting, board = viewer.seats(scene), is_host(scene, user), scoreboard(match)
    last_round = board.rows[-1] if board.rows else None
    may_invite = (
        hosting or scene.held_by(user.pk) or roles_of(user, match) & {seating.JOIN_ROLE, TV_ROLE}
    )
    awaits_players = any(sitter.unclaimed for sitter in scene.sitters)
    has_seat = seating.has_room(scene) or awaits_players
    invites = may_invite and (has_seat if viewer.tv else scene.waiting)
    offers_watching = may_invite and viewer.tv and scene.playing
    return {
        "match": match,
        "sitters": scene.sitters,
        "mine": mine,
        "is_host": hosting,
        "host_id": table.host_id,
        "waiting": scene.waiting,
        "playing": scene.playing,
        "empty_seats": range(table.size - len(scene.sitters)),
        "has_room": seating.has_room(scene),
        "claimable": [] if viewer.tv or match.is_over else seating.claimable(scene, user),
        "join_path": link_for(match, seating.JOIN_ROLE).path if invites else "",
        "watch_path": link_for(match, WATCH_ROLE).path if offers_watching else "",
        "levels": Level.choices,
        "set_up": SetUpForm.of(table),
        "changes": describe_rules(scene.rules),
        "hints": table.hints,
        "board": board,
        "last_round": last_round,
        "paused": table.paused,
        "proposal": table.proposal if scene.playing else "",
        "yet_to_agree": agreements.yet_to_agree(scene) if table.proposal else [],
        "may_end_alone": agreements.may_end_alone(scene, user),
        "offers_mail": settings.RUMMY_MAIL and table.is_slow,
        "can_be_mailed": can_be_mailed(user),
        "has_rematch": table.rematch_id is not None,
        "rematch_to_watch": None if mine else rematch_to_watch(scene, user),
        "notes": notes_of(table),
        "my_players": [sitter.player_id for sitter in mine],
        "reactions": REACTIONS,
        "chat_length": CHAT_LENGTH,
        "between_rounds": scene.between_rounds,
        "awaits_players": awaits_players,
        "spectators": sum(not scene.held_by(user_id) for user_id in scene.present),
    }


def _hand_owner_html(scene: Scene, seat: int | None) -> SafeString:
    label = ""
    if seat is not None:
        label = format_html(gettext("{name}’s hand"), name=bdi(scene.sitters[seat].name))
    return format_html('<p id="hand-owner">{}</p>', label)


# The language is only a key here: the HTML is in the active one.
@lru_cache(maxsize=64)
def _strip_html(strip: Strip, language: str) -> SafeString:
    return render_to_string("live/strip.html", {"strip": strip})


@lru_cache(maxsize=1024)
def _status_html(status: Status, language: str) -> SafeString:
    dots = [number < status.drawn for number in range(status.draws)]
    return render_to_string("live/status.html", {"status": status, "dots": dots})
