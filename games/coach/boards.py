"""Positions for the board in the browser, away from a live table."""

from typing import Any

from games.engine.notation import format_cards, format_table
from games.engine.view import view_for
from games.live.snapshot import Snapshot


def board_position(
    key: str,
    version: int,
    snapshot: Snapshot,
    seat: int | None,
    offered: frozenset[str] = frozenset(),
) -> dict[str, Any]:
    """What `seat` sees (None: only the melds), with just the `offered` kinds of move open."""
    view, play = view_for(snapshot.state, seat), snapshot.last_play
    legal = {"draw": view.can_draw, "play": view.can_play, "knock": view.can_knock, "pass": False}
    return {
        "key": f"coach:{key}",
        "version": version,
        "table": format_table(view.table),
        "hand": None if seat is None else format_cards(view.hand),
        "myTurn": view.my_turn and bool(offered),
        "drawn": view.drawn,
        "can": {move: is_legal and move in offered for move, is_legal in legal.items()},
        "fits": None,
        "rules": view.rules.as_dict(),
        "lightUp": True,
        "lastPlay": play and {**play._asdict(), "mine": play.seat == seat},
    }
