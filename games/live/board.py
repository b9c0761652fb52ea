"""What the board in the browser draws from, at a live table or in an exercise."""

from collections.abc import Collection
from typing import Any

from games.engine.moves import Action
from games.engine.notation import format_cards, format_table
from games.engine.rules import Rules
from games.engine.view import SeatView

from .snapshot import LastPlay


def board_json(
    view: SeatView | None, rules: Rules, play: LastPlay | None, offered: Collection[str]
) -> dict[str, Any]:
    """`view` is None before the first deal. Of its legal moves, only those `offered` are open."""
    seat = view.seat if view else None
    legal = {
        Action.DRAW.value: view and view.can_draw,
        Action.PLAY.value: view and view.can_play,
        Action.KNOCK.value: view and view.can_knock,
        Action.PASS.value: view and view.can_pass,
    }
    return {
        "table": format_table(view.table) if view else "",
        "hand": format_cards(view.hand) if view and seat is not None else None,
        "myTurn": bool(view and view.my_turn and offered),
        "drawn": view.drawn if view else 0,
        "can": {move: bool(is_legal) and move in offered for move, is_legal in legal.items()},
        "rules": rules.as_sent(),
        "lastPlay": play
        and {
            "id": play.id,
            "seat": play.seat,
            "before": play.before,
            "added": play.added,
            "moved": play.moved,
            "mine": play.seat == seat,
        },
    }
