"""What a move changes on a table's page: the strip, the status line and the position."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.accounts.models import User
from games.engine.moves import Action
from games.engine.notation import format_cards
from games.engine.view import SeatView
from games.web.text import bdi

from .board import board_json
from .scene import Scene, Sitter
from .strip import strip_html, took_last_turn

# A scene is wanted only until its table's pages have it. The same statuses come round all match.
SCENES_SHARED, STATUSES_SHARED = 64, 1024

_COMPACT = json.JSONEncoder(separators=(",", ":"), check_circular=False)

P = ParamSpec("P")
T = TypeVar("T")


@dataclass
class Viewer:
    """One open page. Where seats share a device, no hand shows until its player asks."""

    user: User
    tv: bool = False
    # The seat that asked, and the round and turn in which it did.
    revealed: tuple[int, int, int] | None = None
    # The seat whose hand the page has, which is the one its moves are for.
    seat_shown: int | None = None
    # The notes, the speakers and the kind of chat that the page has, which need not be sent again.
    chat_shown: tuple[list[int], list[int], bool] | None = None
    # Whether the page shows the last result as one that is yet to be put away.
    unread_shown: bool = False

    @cached_property
    def _user_id(self) -> int:
        """A socket's user is a lazy object, which is slow to read at every move."""
        return self.user.pk

    def seats(self, scene: Scene) -> list[Sitter]:
        return [] if self.tv else scene.held_by(self._user_id)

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


class Status(NamedTuple):
    """Whose turn it is, as one page words it. Few enough differ for their HTML to be cached."""

    mover: str
    my_turn: bool
    shared_device: bool
    drawn: int
    draws: int
    must_play: bool
    last_turns: bool
    between_rounds: bool
    paused: bool
    # In a round on a shared device: its seats as (number, name, in turn), and whose hand shows.
    covered: tuple[tuple[int, str, bool], ...]
    shown_seat: int | None


def quick_parts(scene: Scene, viewer: Viewer) -> dict[str, SafeString]:
    view, deadline = viewer.view(scene), scene.table.deadline
    viewer.seat_shown = view.seat if view else None
    left = max(int((deadline - timezone.now()).total_seconds() * 1000), 0) if deadline else ""
    mine = viewer.seats(scene)
    status = _status_of(scene, view, mine)
    return {
        "strip": _strip_html(scene, took_last_turn(scene, mine)),
        "status": _status_html(status),
        "hand_owner": _hand_owner_html(scene, status.shown_seat),
        "position": format_html(
            '<div id="position" hidden data-position="{}" data-clock="{}"></div>',
            _COMPACT.encode(_position_of(scene, view)),
            left,
        ),
    }


def shared(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Pages that ask for the same thing in the same language get one answer. `most` are kept."""

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        answer = lru_cache(most)(lambda _language, *arguments: function(*arguments))
        return lambda *arguments: answer(get_language(), *arguments)

    return decorate


_strip_html = shared(2 * SCENES_SHARED)(strip_html)


@shared(STATUSES_SHARED)
def _status_html(status: Status) -> SafeString:
    dots = [number < status.drawn for number in range(status.draws)]
    return render_to_string("live/status.html", {"status": status, "dots": dots})


def _status_of(scene: Scene, view: SeatView | None, mine: list[Sitter]) -> Status:
    mover = scene.in_turn
    has_cover = mover is not None and len(mine) > 1
    return Status(
        mover=mover.name if mover else "",
        my_turn=any(sitter is mover for sitter in mine),
        shared_device=len(mine) > 1,
        drawn=view.drawn if view else 0,
        draws=scene.rules.draws,
        must_play=bool(view and view.forced),
        last_turns=bool(view and view.last_turns),
        between_rounds=scene.between_rounds,
        paused=scene.paused,
        covered=tuple((one.number, one.name, one is mover) for one in mine if has_cover),
        shown_seat=view.seat if view and has_cover else None,
    )


def _position_of(scene: Scene, view: SeatView | None) -> dict[str, Any]:
    """What the board in the browser draws from."""
    snapshot, seat = scene.snapshot, view.seat if view else None
    offered = tuple(Action) if scene.state and not scene.table.paused else ()
    return {
        "key": f"{scene.slug}:{snapshot.number if snapshot else 0}:{seat}",
        "version": scene.table.position,
        "fits": format_cards(view.forced) if view and view.forced else None,
        "paused": scene.table.paused,
        "lightUp": scene.table.light_up,
        "justDealt": is_just_dealt(scene, view),
        "ended": bool(view and view.end),
        **board_json(view, scene.rules, snapshot.last_play if snapshot else None, offered),
    }


def is_just_dealt(scene: Scene, view: SeatView | None) -> bool:
    """Whether no turn of the round has ended, and this seat has only the cards it was dealt."""
    if not (view and scene.snapshot) or scene.snapshot.last_turn:
        return False
    return not (view.my_turn and view.drawn)


def _hand_owner_html(scene: Scene, seat: int | None) -> SafeString:
    if seat is None:
        return SafeString('<p id="hand-owner"></p>')
    label = format_html(gettext("{name}’s hand"), name=bdi(scene.sitters[seat].name))
    return format_html('<p id="hand-owner">{}</p>', label)
