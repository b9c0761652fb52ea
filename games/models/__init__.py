from .match import Match, Seat
from .play import Deal, Move
from .round import Round, RoundScore

__all__ = ["Deal", "Match", "Move", "Round", "RoundScore", "Seat"]
