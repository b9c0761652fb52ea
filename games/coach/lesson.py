"""The lesson: one real round, taken a turn at a time."""

from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.engine.cards import full_pack
from games.engine.moves import DRAW, Action
from games.engine.notation import parse_hand, parse_move
from games.engine.rules import Rules
from games.engine.scoring import RoundResult, outcome_of, score_round
from games.engine.state import Deal
from games.live.snapshot import Snapshot

from .analysis.plays import Play
from .exercises import Exercise, Goal
from .hints import cards_to_lay, laid_out

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

HANDS = (
    parse_hand("5H 6H QH KC 8C AD AS 3S 4S QS"),
    parse_hand("KD KH 9D 10D 3D 7C 10C 6S JS 2H"),
)
DRAWN = parse_hand("2C 7H KS 8H 4H 8S JK JD 8D 5S")
STOCK = (*DRAWN, *(card for card in full_pack(2) if card not in (*HANDS[0], *HANDS[1], *DRAWN)))
# The learner's turns and the computer's, one a line.
SCRIPT = """\
draw, draw, play 5H 6H 7H
draw, play 5H 6H 7H / KD KH KS
draw, play 5H 6H 7H 8H / KC KD KH KS
draw, play 4H 5H 6H 7H 8H / KC KD KH KS
draw, play 4H 5H 6H 7H / KC KD KH KS / 8C 8H 8S
draw, play 4H 5H 6H 7H / KC KD KH KS / 8C 8H 8S / 9D 10D JK=JD
draw, play 4H 5H 6H 7H / KC KD KH KS / 8C 8H 8S / 9D 10D JD / JK=QC QH QS
draw, play 4H 5H 6H 7H / KC KD KH KS / 8C 8H 8S / 8D 9D 10D JD / JK=QC QH QS
draw, knock 4H 5H 6H 7H / KC KD KH KS / 8C 8H 8S / 8D 9D 10D JD / JK=QC QH QS / 3S 4S 5S"""
MOVES = tuple(parse_move(move) for line in SCRIPT.splitlines() for move in line.split(","))
SNAPSHOTS = tuple(
    accumulate(
        enumerate(MOVES),
        lambda snapshot, numbered: snapshot.after(numbered[1], position=numbered[0]),
        initial=Snapshot(1, Deal(1, HANDS, STOCK).start(Rules())),
    )
)


@dataclass(frozen=True, slots=True)
class Chapter:
    title: "StrOrPromise"
    # The stretch of the script that the learner plays.
    moves: range
    # What to do, before each of those moves.
    tasks: "tuple[StrOrPromise, ...]"
    moral: "StrOrPromise"

    @property
    def exercise(self) -> Exercise:
        key, start = f"lesson:{self.moves.start}", SNAPSHOTS[self.moves.start]
        draws = sum(MOVES[at] == DRAW for at in self.moves)
        last, before = MOVES[self.moves[-1]], SNAPSHOTS[self.moves[-1]].state
        if last.table is None:
            return Exercise(key, start, None, [], draws)
        play = Play.between(before.table, before.hands[before.turn], last.table)
        knock = last.action is Action.KNOCK
        hint = [cards_to_lay(play), laid_out(play, knock)]
        return Exercise(key, start, Goal(lay=play.laid, knock=knock), hint, draws)


CHAPTERS = (
    Chapter(
        _("Draw a card"),
        range(0, 2),
        (
            _(
                "The cards at the bottom are your hand, and your aim is to get rid of them. "
                "But every turn starts with taking one more: press Draw."
            ),
            _(
                "You drew the 2 of clubs, which goes with nothing you hold. "
                "You may draw up to three times in a turn. Press Draw again."
            ),
        ),
        _(
            "The 7 of hearts is just what you needed. You take a third card only when you have "
            "nothing to lay down, and it ends your turn."
        ),
    ),
    Chapter(
        _("Make a meld"),
        range(2, 3),
        (
            _(
                "A meld is three or more cards that belong together. "
                "Tap your 5, 6 and 7 of hearts, then “New meld”, then Play. "
                "Undo takes a slip back."
            ),
        ),
        _(
            "That meld is a run: one suit, in order. The other kind is a group: "
            "three or four of a kind, each of a different suit. Playing ends your turn."
        ),
    ),
    Chapter(
        _("Add to a meld"),
        range(5, 7),
        (
            _("The computer laid down a group of three kings. Your turn again: press Draw."),
            _(
                "Single cards can join any meld. Tap your 8 of hearts, then the run of hearts. "
                "Add your king to the kings in the same way, then press Play."
            ),
        ),
        _("That is called laying off. Melds belong to nobody, so you can add to them all."),
    ),
    Chapter(
        _("Rearrange the table"),
        range(9, 11),
        (
            _("The computer added the 4 of hearts to the run. Press Draw."),
            _(
                "You hold two 8s, and a third lies on the table. Borrow it! "
                "Tap the 8 of hearts first, then your two 8s, then “New meld”, then Play."
            ),
        ),
        _(
            "This is the carousel. Move as many cards as you like, as long as they all end up "
            "in melds and at least one comes from your hand."
        ),
    ),
    Chapter(
        _("Replace a joker"),
        range(13, 15),
        (
            _(
                "A joker can stand for any card. The computer used one as the jack of diamonds: "
                "it is the card with the jester’s cap. Press Draw."
            ),
            _(
                "You drew the real jack! Tap it, then the joker. That frees the joker to be "
                "a third queen: tap your two queens, then “New meld”, then Play."
            ),
        ),
        _(
            "Once the real card is on the table, the joker may stand for anything. "
            "It never goes back into a hand."
        ),
    ),
    Chapter(
        _("Knock"),
        range(17, 19),
        (
            _(
                "Cards in your hand count against you: an ace 1, a picture card 10, a joker 25, "
                "and the others their number. Press Draw."
            ),
            _(
                "With 5 points or less in hand, you may knock to end the round. "
                "Make a new meld of your 3, 4 and 5 of spades, then press Knock."
            ),
        ),
        _("You knocked with 4 points in hand. The round is over, and everyone shows their cards."),
    ),
)
# The last step, scoring, is a question and needs no board.
STEPS = len(CHAPTERS) + 1


def round_result() -> RoundResult:
    final = SNAPSHOTS[-1].state
    outcome = outcome_of(final)
    assert outcome
    return score_round(outcome, final.rules)
