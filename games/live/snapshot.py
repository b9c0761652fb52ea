"""A round as it stands, stored beside its move log so that a move need not replay it."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from games.engine.changes import what_changed
from games.engine.moves import Move, apply
from games.engine.notation import format_cards, format_table, parse_cards, parse_table
from games.engine.rules import Rules
from games.engine.state import End, State


class LastPlay(NamedTuple):
    """The latest change to the melds, with its cards in notation."""

    id: int
    seat: int
    before: str
    added: str
    moved: str


class LastTurn(NamedTuple):
    seat: int
    action: str


@dataclass(frozen=True, slots=True)
class Snapshot:
    number: int
    state: State
    last_play: LastPlay | None = None
    last_turn: LastTurn | None = None

    def after(self, move: Move, position: int) -> "Snapshot":
        """Raises `IllegalMove`."""
        before, state = self.state, apply(self.state, move)
        after = replace(self, state=state)
        if move.table:
            added, moved = map(format_cards, what_changed(before.table, state.table))
            play = LastPlay(position, before.turn, format_table(before.table), added, moved)
            after = replace(after, last_play=play)
        if state.end or state.turn != before.turn:
            after = replace(after, last_turn=LastTurn(before.turn, str(move.action)))
        return after

    def to_json(self) -> dict[str, Any]:
        state = self.state
        return {
            "number": self.number,
            "hands": [format_cards(hand) for hand in state.hands],
            "stock": format_cards(state.stock),
            "table": format_table(state.table),
            "turn": state.turn,
            "drawn": state.drawn,
            "last_turns": state.last_turns,
            "end": state.end,
            "last_play": self.last_play,
            "last_turn": self.last_turn,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any], rules: Rules) -> "Snapshot":
        state = State(
            rules=rules,
            hands=tuple(map(parse_cards, data["hands"])),
            stock=parse_cards(data["stock"]),
            table=parse_table(data["table"]),
            turn=data["turn"],
            drawn=data["drawn"],
            last_turns=data["last_turns"],
            end=data["end"] and End(data["end"]),
        )
        last_play = data["last_play"] and LastPlay(*data["last_play"])
        last_turn = data["last_turn"] and LastTurn(*data["last_turn"])
        return cls(data["number"], state, last_play, last_turn)
