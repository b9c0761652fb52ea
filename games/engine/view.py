"""What one seat may see. It is built by listing what is allowed, never by deleting secrets."""

from dataclasses import dataclass

from .cards import Hand, Table
from .moves import forced_cards
from .rules import Rules
from .state import End, State


@dataclass(frozen=True, slots=True)
class SeatView:
    rules: Rules
    # None for a spectator, whose hand is empty.
    seat: int | None
    hand: Hand
    table: Table
    hand_sizes: tuple[int, ...]
    stock_size: int
    turn: int
    drawn: int
    last_turns: int
    end: End | None
    # Cards of this hand that fit, when they bar its last draw.
    forced: Hand = ()
    # The running totals of the match, by seat, where the caller knows them.
    totals: tuple[int, ...] = ()

    @property
    def my_turn(self) -> bool:
        return self.seat == self.turn and self.end is None

    @property
    def can_draw(self) -> bool:
        return self.my_turn and self.stock_size > 0 and not self.forced

    @property
    def can_play(self) -> bool:
        return self.my_turn and bool(self.drawn or self.last_turns)

    @property
    def can_knock(self) -> bool:
        """Whether this is a moment to knock. The hand left must still be low enough."""
        return self.my_turn and self.drawn > 0

    @property
    def can_pass(self) -> bool:
        return self.my_turn and self.stock_size == 0


def view_for(state: State, seat: int | None, totals: tuple[int, ...] = ()) -> SeatView:
    return SeatView(
        rules=state.rules,
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        table=state.table,
        hand_sizes=tuple(map(len, state.hands)),
        stock_size=len(state.stock),
        turn=state.turn,
        drawn=state.drawn,
        last_turns=state.last_turns,
        end=state.end,
        forced=forced_cards(state) if seat == state.turn and not state.end else (),
        totals=totals,
    )
