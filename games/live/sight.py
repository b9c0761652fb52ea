"""What one page may show of a table. Templates get this, and never the scene it is drawn from."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from games.engine.moves import Action
from games.engine.notation import format_cards, parse_cards
from games.engine.view import SeatView
from games.web.card_names import short_list

from .board import board_json
from .scene import Scene, Sitter
from .snapshot import LastPlay, LastTurn


class Place(NamedTuple):
    sitter: Sitter
    cards: int
    in_turn: bool


@dataclass(frozen=True, slots=True)
class Strip:
    """The same for everyone: the players, the stock, and what the last turn did."""

    places: tuple[Place, ...]
    round_number: int
    stock_size: int
    last_turn: LastTurn | None
    last_play: LastPlay | None

    @property
    def last_mover(self) -> Sitter | None:
        return self.places[self.last_turn.seat].sitter if self.last_turn else None

    @property
    def cards_added(self) -> str:
        return short_list(parse_cards(self.last_play.added)) if self.last_play else ""

    @property
    def cards_moved(self) -> int:
        return len(self.last_play.moved.split()) if self.last_play else 0


class Status(NamedTuple):
    """Whose turn it is, as one page words it. Few enough differ for their HTML to be cached."""

    mover: str
    my_turn: bool
    shared_device: bool
    drawn: int
    draws: int
    must_play: bool
    stock_empty: bool
    last_turns: bool
    between_rounds: bool
    paused: bool
    # In a round on a shared device: its seats as (number, name, in turn), and whose hand shows.
    covered: tuple[tuple[int, str, bool], ...]
    shown_seat: int | None


def strip_of(scene: Scene) -> Strip:
    view, snapshot, mover = scene.view(None), scene.snapshot, scene.in_turn
    return Strip(
        places=tuple(
            Place(sitter, view.hand_sizes[index] if view else 0, sitter is mover)
            for index, sitter in enumerate(scene.sitters)
        ),
        round_number=snapshot.number if snapshot else 0,
        stock_size=view.stock_size if view else 0,
        last_turn=snapshot.last_turn if snapshot else None,
        last_play=snapshot.last_play if snapshot else None,
    )


def status_of(scene: Scene, view: SeatView | None, mine: list[Sitter]) -> Status:
    mover = scene.in_turn
    has_cover = mover is not None and len(mine) > 1
    return Status(
        mover=mover.name if mover else "",
        my_turn=any(sitter is mover for sitter in mine),
        shared_device=len(mine) > 1,
        drawn=view.drawn if view else 0,
        draws=scene.rules.draws,
        must_play=bool(view and view.forced),
        stock_empty=bool(view and not view.stock_size),
        last_turns=bool(view and view.last_turns),
        between_rounds=scene.between_rounds,
        paused=scene.paused,
        covered=tuple((one.number, one.name, one is mover) for one in mine if has_cover),
        shown_seat=view.seat if view and has_cover else None,
    )


def position_of(scene: Scene, view: SeatView | None) -> dict[str, Any]:
    """What the board in the browser draws from."""
    snapshot, seat = scene.snapshot, view.seat if view else None
    offered = tuple(Action) if scene.state and not scene.table.paused else ()
    return {
        "key": f"{scene.slug}:{snapshot.number if snapshot else 0}:{seat}",
        "version": scene.table.position,
        "fits": format_cards(view.forced) if view and view.forced else None,
        "paused": scene.table.paused,
        "lightUp": scene.table.light_up,
        **board_json(view, scene.rules, snapshot.last_play if snapshot else None, offered),
    }
