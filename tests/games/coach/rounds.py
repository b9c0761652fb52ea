"""Short rounds, written out."""

from games.engine.notation import parse_move
from games.engine.record import PlayedRound
from games.engine.rules import Rules
from tests.support.tables import Game, stacked

RULES = Rules(hand_size=5, must_play=False)
# North could go out in both turns: in the second, by borrowing the 8H. East then knocks.
DEAL = stacked("5H 6H 7H 8H 8C", "KC KD KH AS AD", stock="8S 2C 4H 9D JD KS")
MOVES = (
    *("draw", "play 5H 6H 7H 8H"),
    *("draw", "play 5H 6H 7H 8H / KC KD KH"),
    *("draw", "draw", "draw"),
    *("draw", "knock 5H 6H 7H 8H / KC KD KH KS"),
)
WAY_OUT = "play 4H 5H 6H 7H / KC KD KH / 8C 8H 8S"

STRICT = Rules(hand_size=5)
# North need not have laid four hearts, and East goes out by borrowing one.
GIFT_DEAL = stacked("5H 6H 7H 8H QC", "4H 8C KC KD KH", stock="JD 8S 9D")
# Here a second draw would have given East the third 8.
SPARE_DEAL = stacked("5H 6H 7H 8H QC", "4H 8C KC KD KH", stock="JD 8S 8D")
GIFT_MOVES = ("draw", "play 5H 6H 7H 8H", "draw", "play 4H 5H 6H 7H / 8C 8H 8S / KC KD KH")


def played(deal, *moves):
    return PlayedRound(deal, tuple(map(parse_move, moves)))


def finished_game(**options):
    return Game(rules=RULES, **options).start(DEAL).move(*MOVES)
