"""The rest of a table's page: the lobby, notices, results, scores, the menu and the chat."""

import re
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.accounts.links import link_for, roles_of
from games.accounts.models import User
from games.models import Match
from games.opponents import OPPONENTS, duel_in, progress
from games.permissions import JOIN_ROLE, TV_ROLE, WATCH, WATCH_ROLE
from games.scoreboard import scoreboard
from games.web.rules_form import describe_rules, length_of

from . import agreements, seat_links, seating
from .chat import REACTIONS, notes_of
from .forms import SetUpForm
from .frames import SCENES_SHARED, Viewer, shared
from .hosting import is_host, may_close
from .mail import can_be_mailed
from .models import CHAT_LENGTH, Note
from .scene import Scene, Sitter

INDENTATION = re.compile(r"\n\s+")


def panels_html(
    request: HttpRequest, scene: Scene, viewer: Viewer, *, for_page: bool = False
) -> SafeString:
    """A frame leaves out what never changes, which only the page itself needs."""
    context = _for_everyone(scene) | _for_one(scene, viewer) | {"for_page": for_page}
    if viewer.tv:
        html = render_to_string("live/tv_panels.html", context, request)
    else:
        notes = [note.pk for note in context["notes"]]
        chat = (notes, context["my_players"], scene.table.among_strangers)
        context["sends_chat"], viewer.chat_shown = chat != viewer.chat_shown, chat
        context["unread"] = viewer.unread_shown = viewer.has_unread(scene)
        context["result_details"] = _result_details(scene) if context["last_round"] else ""
        html = render_to_string("live/panels.html", context, request)
    # Socket messages are not compressed, and a fifth of this one would be blanks.
    return SafeString(INDENTATION.sub("\n", html))


def result_button(scene: Scene, viewer: Viewer) -> str:
    """The one part of the panels that changes when a result is put away, if it has."""
    if viewer.unread_shown == (unread := viewer.has_unread(scene)):
        return ""
    viewer.unread_shown = unread
    context = {"unread": unread, "playing": scene.playing}
    return render_to_string("live/parts/result.html#button", context)


def rematch_to_watch(scene: Scene, user: User) -> Match | None:
    pk = scene.table.rematch_id
    rematch = Match.objects.filter(pk=pk).first() if pk else None
    return rematch if rematch and user.has_perm(WATCH, rematch) else None


@shared(SCENES_SHARED)
def _result_details(scene: Scene) -> SafeString:
    return render_to_string("live/parts/result.html#details", _for_everyone(scene))


@shared(SCENES_SHARED)
def _for_everyone(scene: Scene) -> dict[str, Any]:
    table, board = scene.table, scoreboard(scene.table.match)
    last_round = board.rows[-1] if board.rows else None
    round_winners = last_round.result.winners if last_round else ()
    solo = not scene.waiting and sum(not sitter.bot for sitter in scene.sitters) == 1
    return {
        "match": table.match,
        "sitters": scene.sitters,
        "host_id": table.host_id,
        "waiting": scene.waiting,
        "playing": scene.playing,
        "between_rounds": scene.between_rounds,
        "empty_seats": range(table.size - len(scene.sitters)),
        "has_room": seating.has_room(scene),
        "awaits_players": _awaits_players(scene),
        "spectators": sum(not scene.held_by(user_id) for user_id in scene.present),
        "opponents": OPPONENTS,
        "set_up": SetUpForm.of(table),
        "changes": describe_rules(scene.rules),
        "hints": table.hints,
        "board": board,
        "last_round": last_round,
        "round_winners": [scene.sitters[number] for number in round_winners],
        "winners": [scene.sitters[line.seat.number] for line in board.winners],
        "solo": solo,
        "can_pause": not solo or table.turn_seconds > 0,
        "paused": table.paused,
        "proposal": table.proposal if scene.playing else "",
        "yet_to_agree": agreements.yet_to_agree(scene) if table.proposal else [],
        "is_slow": table.is_slow,
        "offers_mail": settings.RUMMY_MAIL and table.is_slow,
        "has_rematch": table.rematch_id is not None,
        "notes": notes_of(table),
        "reactions": REACTIONS,
        "chat_length": CHAT_LENGTH,
        "opening": table.opening if scene.waiting else "",
        "starts_itself": scene.waiting and table.starts_itself,
        "challenged": table.challenged if scene.waiting else None,
        "length": length_of(scene.rules),
        "among_strangers": table.among_strangers,
    }


def _for_one(scene: Scene, viewer: Viewer) -> dict[str, Any]:
    match, user = scene.table.match, viewer.user
    mine, hosting = viewer.seats(scene), is_host(scene, user)
    may_invite = hosting or scene.held_by(user.pk) or roles_of(user, match) & {JOIN_ROLE, TV_ROLE}
    has_seat = seating.has_room(scene) or _awaits_players(scene)
    invites = may_invite and (has_seat if viewer.tv else scene.waiting)
    invites = invites and not scene.table.starts_itself
    offers_watching = may_invite and viewer.tv and scene.playing
    # Only a device with one seat can be told "you".
    me = mine[0] if len(mine) == 1 else None
    last_round = _for_everyone(scene)["last_round"]
    pace = "quick" if scene.table.quick_bots else "usual"
    return {
        "mine": mine,
        "me": me,
        "someone_is_away": any(
            not (sitter.bot or sitter.attends or sitter in mine) for sitter in scene.sitters
        ),
        "my_cell": last_round.cells[me.number] if me and last_round else None,
        "pace": pace if hosting and scene.playing and _has_computers(scene) else "",
        "my_players": [sitter.player_id for sitter in mine],
        "is_host": hosting,
        "claimable": [] if viewer.tv or match.is_over else seat_links.claimable(scene, user),
        "join_path": link_for(match, JOIN_ROLE).path if invites else "",
        "watch_path": link_for(match, WATCH_ROLE).path if offers_watching else "",
        "closable": scene.waiting and may_close(scene, user),
        "may_list": scene.waiting and _may_list(scene, user),
        **(_among_strangers(scene, user) if scene.table.among_strangers and mine else {}),
        "may_end_alone": agreements.may_end_alone(scene, user),
        "can_be_mailed": can_be_mailed(user),
        "ladder": progress(user) if hosting and scene.waiting else None,
        "my_face": next((sitter.face for sitter in mine if sitter.user_id == user.pk), ""),
        **(_looking_back(scene, me) if me and match.is_over and last_round else {}),
        "rematch_to_watch": None if mine else rematch_to_watch(scene, user),
    }


def _may_list(scene: Scene, user: User) -> bool:
    return settings.RUMMY_TABLE_LIST and not scene.table.by_agreement and may_close(scene, user)


def _among_strangers(scene: Scene, user: User) -> dict[str, Any]:
    """Whom this player can block, and the chat without those whom they have."""
    blocked = set(user.blocks.values_list("blocked", flat=True))
    others = [sitter for sitter in scene.sitters if sitter.user_id not in (None, user.pk)]
    notes: list[Note] = _for_everyone(scene)["notes"]
    return {
        "blockable": [sitter for sitter in others if sitter.user_id not in blocked],
        "notes": [
            note
            for note in notes
            if note.kind != Note.Kind.CHAT or note.player.user_id not in blocked
        ],
        "no_show": notes[-1].player if notes and notes[-1].kind == Note.Kind.NO_SHOW else None,
    }


def _looking_back(scene: Scene, me: Sitter) -> dict[str, Any]:
    """What the final scores offer the one player on a device."""
    board = _for_everyone(scene)["board"]
    seats = [line.seat for line in board.lines]
    lost = [row for row in board.rows if not row.cells[me.number].score.won]
    return {
        "duel": duel_in(scene.table.match, seats, seats[me.number]),
        "worst_round": max(lost, key=attrgetter("points"), default=None),
    }


def _awaits_players(scene: Scene) -> bool:
    return any(sitter.unclaimed for sitter in scene.sitters)


def _has_computers(scene: Scene) -> bool:
    return any(sitter.level for sitter in scene.sitters)
