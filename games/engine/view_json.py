"""A seat's view as a program gets it, from the API or in the arena."""

from typing import Any

from .moves import Action
from .notation import format_cards, format_table
from .view import SeatView


def view_to_json(view: SeatView) -> dict[str, Any]:
    allowed = {
        Action.DRAW: view.can_draw,
        Action.PLAY: view.can_play,
        Action.KNOCK: view.can_knock,
        Action.PASS: view.can_pass,
    }
    return {
        "seat": view.seat,
        "turn": None if view.end else view.turn,
        "can": [action.value for action, is_allowed in allowed.items() if is_allowed],
        "drawn": view.drawn,
        "hand": format_cards(view.hand),
        "table": format_table(view.table),
        "hand_sizes": list(view.hand_sizes),
        "stock_size": view.stock_size,
        "totals": list(view.totals),
        "rules": view.rules.as_dict(),
        "over": False,
    }
