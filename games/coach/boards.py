"""Positions for the board in the browser, away from a live table."""

from typing import Any

from games.engine.view import view_for
from games.live.board import board_json
from games.live.snapshot import Snapshot


def board_position(
    key: str,
    version: int,
    snapshot: Snapshot,
    seat: int | None,
    offered: frozenset[str] = frozenset(),
) -> dict[str, Any]:
    """What `seat` sees (None: only the melds), with just the `offered` kinds of move open."""
    view = view_for(snapshot.state, seat)
    return {
        "key": f"coach:{key}",
        "version": version,
        "fits": None,
        "lightUp": True,
        **board_json(view, view.rules, snapshot.last_play, offered),
    }
