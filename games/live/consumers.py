"""The socket of a table's page."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.engine.errors import RummyError
from games.engine.notation import format_cards, parse_move
from games.models import Match
from games.permissions import WATCH
from games.web.consumers import (
    Frame,
    LiveConsumer,
    Malformed,
    Message,
    Unsaved,
    field,
    go_to,
    saving,
)
from games.web.limits import limit_creating
from games.web.refusals import Refused, explain

from . import absence, agreements, chat, mail, presence, rounds, seat_links, seating, tables, turns
from .finding import listing, search
from .forms import SetUpForm
from .frames import Viewer, quick_parts
from .models import Proposal, Table
from .panels import panels_html, rematch_to_watch, result_button
from .relay import announced_scene
from .scene import Scene, read_scene, recall, remember

COMMAND_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")

# Each action that only passes its fields on: the function, and the fields after table and user.
PLAIN_ACTIONS: dict[str, tuple[Callable[..., object], dict[str, type]]] = {
    "start": (tables.start, {}),
    "pace": (tables.set_pace, {"quick": bool}),
    "add_bot": (seating.add_bot, {"level": str}),
    "add_companion": (seating.add_companion, {"name": str}),
    "avatar": (seating.wear_avatar, {"avatar": str}),
    "remove": (seating.remove, {"seat": int}),
    "move_seat": (seating.move_seat, {"seat": int, "place": int}),
    "shuffle_seats": (seating.shuffle_seats, {}),
    "list": (listing.set_listed, {"listed": bool}),
    "play_computer": (search.play_the_computer, {}),
    "claim": (seat_links.claim, {"seat": int}),
    "dismiss": (rounds.dismiss_result, {"round": int}),
    "stand_in": (absence.call_stand_in, {"seat": int}),
    "acknowledge": (absence.acknowledge, {}),
    "back": (absence.come_back, {}),
    "decline": (agreements.decline, {}),
    "resume": (agreements.resume, {}),
    "say": (chat.say, {"text": str}),
    "mail": (mail.ask_for_mail, {"wanted": bool}),
}


class TableConsumer(LiveConsumer):
    model = Table
    permission = WATCH
    panels_shown: tuple[int, bool] | None = None

    def find(self, **route: Any) -> Table:
        return Table.objects.select_related("match").get(match__slug=route["slug"])

    def guarded(self, subject: Table) -> Match:
        return subject.match

    def has_access(self, subject: Table) -> bool:
        # Whoever holds a seat may watch, which spares the players these queries at each result.
        scene = recall(subject.pk, subject.stamp)
        return bool(scene and scene.held_by(self.user.pk)) or super().has_access(subject)

    async def opened(self) -> None:
        self.viewer = Viewer(self.user, tv=self.scope["url_route"]["kwargs"]["tv"])
        if self.viewer.tv:
            return
        # A browser reconnects with nobody there, so it says "back" itself when somebody is.
        arrive = partial(presence.arrive, in_person=self.scope["query_string"] != b"unattended")
        # With a full disk the page still opens, to say so at a move. The sweep mends presence.
        with suppress(OperationalError):
            await self.in_database(arrive, self.subject_id, self.user.pk, self.channel_name)

    async def closed(self) -> None:
        await self.in_database(presence.leave, self.channel_name)

    def draw(self, request: HttpRequest, subject: Table) -> Frame:
        scene = recall(subject.pk, subject.stamp) or read_scene(subject)
        self.panels_shown = self._panels_due(scene)
        html = self._quick_parts(scene) + panels_html(request, scene, self.viewer)
        if self.viewer.tv and (rematch := rematch_to_watch(scene, self.user)):
            html += go_to(reverse("live:tv", args=[rematch.slug]))
        return Frame(subject.version, html)

    async def table_changed(self, event: Message) -> None:
        # Until its first ping, which draws everything, a page has nothing to bring up to date.
        if self.version < 0 or event["version"] <= self.version:
            return
        scene = announced_scene(self.subject_id, event)
        if scene is None:
            scene = await self.in_database(self._fetch_scene, event)
        if self._panels_due(scene) != self.panels_shown:
            await self.refresh()
        else:
            html = self._quick_parts(scene) + result_button(scene, self.viewer)
            await self.show(Frame(scene.table.version, html))

    def act(self, action: str, message: Message) -> str | None:
        user: User = self.user
        match action:
            case "move":
                return self._move(message)
            case "reveal" | "cover":
                scene = self._read_scene()
                self.viewer.reveal(scene, field(message, "seat", int) if action == "reveal" else -1)
                return self._quick_parts(scene)
            case "look":
                hidden = field(message, "hidden", bool)
                presence.look(self.subject_id, user.pk, self.channel_name, hidden=hidden)
            case "propose" if message.get("what") in Proposal.values:
                agreements.propose(self.subject_id, user, Proposal(message["what"]))
            case "set_up" if (form := SetUpForm(message)).is_valid():
                tables.set_up(self.subject_id, user, form.cleaned_data["size"], form.options)
            case "rematch":
                limit_creating(self.request(), "table")
                return go_to(tables.rematch(self.subject_id, user).get_absolute_url())
            case _ if action in PLAIN_ACTIONS:
                function, kinds = PLAIN_ACTIONS[action]
                values: list[object] = [field(message, name, kind) for name, kind in kinds.items()]
                function(self.subject_id, user, *values)
            case _:
                raise Malformed
        return None

    def _move(self, message: Message) -> str:
        command = field(message, "command", str)
        if not COMMAND_ID.fullmatch(command):
            raise Malformed
        try:
            with saving("move"):
                text, version = field(message, "move", str), field(message, "version", int)
                seat, move = self._moving_seat(), parse_move(text)
                turns.submit(self.subject_id, seat, move, version, command, user_id=self.user.pk)
        except Unsaved as error:
            return _move_refused(command, error, "unsaved")
        except Refused as error:
            return _move_refused(command, error, "refused")
        except RummyError as error:
            return _move_refused(command, error, error.code, format_cards(error.cards))
        return format_html('<div id="confirmed" hidden data-command="{}"></div>', command)

    def _moving_seat(self) -> int:
        if self.viewer.seat_shown is not None:
            return self.viewer.seat_shown
        # A page that has reconnected repeats its unanswered move before it asks to be drawn.
        if self.version < 0 and (mine := self.viewer.seats(scene := self._read_scene())):
            return next((sitter for sitter in mine if sitter is scene.in_turn), mine[0]).number
        raise Refused(_("You are watching, so you cannot make a move."))

    def _panels_due(self, scene: Scene) -> tuple[int, bool]:
        """What the panels depend on: their version, and on a TV whether a round is in play."""
        return scene.table.panels_version, self.viewer.tv and scene.between_rounds

    def _quick_parts(self, scene: Scene) -> str:
        return "".join(quick_parts(scene, self.viewer).values())

    def _fetch_scene(self, event: Message) -> Scene:
        # Another socket of this table may have fetched it while this one waited for the thread.
        return announced_scene(self.subject_id, event) or self._read_scene()

    def _read_scene(self) -> Scene:
        scene = read_scene(Table.objects.select_related("match").get(pk=self.subject_id))
        remember(scene)
        return scene


def _move_refused(command: str, error: Refused | RummyError, code: str, cards: str = "") -> str:
    notice = '<div id="live-notice" data-command="{}" data-code="{}" data-cards="{}">{}</div>'
    return format_html(notice, command, code, cards, explain(error))
