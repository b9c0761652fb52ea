"""Short lessons for someone who knows the rules. Each step is one position with one point."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.engine.cards import cards_on, full_pack
from games.engine.moves import Action
from games.engine.notation import parse_hand, parse_move, parse_table
from games.engine.rules import Rules
from games.engine.state import State
from games.live.snapshot import Snapshot

from .analysis.plays import Play
from .exercises import Exercise, Goal
from .hints import cards_to_lay, laid_out

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Drill:
    title: "StrOrPromise"
    task: "StrOrPromise"
    moral: "StrOrPromise"
    table: str
    # The learner's hand comes first.
    hands: tuple[str, ...]
    answer: str
    drawn: int = 1
    keep: str = ""
    shun_knock: bool = False

    @property
    def tasks(self) -> "tuple[StrOrPromise]":
        return (self.task,)

    @property
    def state(self) -> State:
        table, hands = parse_table(self.table), tuple(map(parse_hand, self.hands))
        stock = Counter(full_pack(len(hands)))
        stock.subtract(card.physical for card in cards_on((*table, *hands)))
        return State(Rules(), hands, tuple(stock.elements()), 0, table, self.drawn)

    def exercise(self, key: str) -> Exercise:
        state, answer = self.state, parse_move(self.answer)
        play = Play.between(state.table, state.hands[0], answer.table or ())
        knock = answer.action is Action.KNOCK
        goal = Goal(play.laid, None, knock, parse_hand(self.keep), self.shun_knock)
        return Exercise(key, Snapshot(1, state), goal, [cards_to_lay(play), laid_out(play, knock)])


@dataclass(frozen=True, slots=True)
class Lesson:
    title: "StrOrPromise"
    summary: "StrOrPromise"
    # Three cards that stand for it on the Learn page.
    emblem: str
    drills: tuple[Drill, ...]


SPLITTING = (
    Drill(
        _("Take from the middle"),
        _(
            "A long run can spare a card from its middle. Tap the 6 of hearts first, then your "
            "two 6s, and lay them as a new meld. Then press Play."
        ),
        _("The run fell into two runs. That works whenever three cards are left on each side."),
        table="3H 4H 5H 6H 7H 8H 9H",
        hands=("6C 6S 2D KC", "4C 9D JS QD"),
        answer="play 3H 4H 5H / 7H 8H 9H / 6C 6H 6S",
    ),
    Drill(
        _("Mend a short end"),
        _(
            "You want the 8 of clubs for your two 8s, but the 9 and 10 would be left alone. "
            "Add your jack to the run first, and then take the 8."
        ),
        _("Only the table at the end of your play counts. Make a run longer, and it can be split."),
        table="5C 6C 7C 8C 9C 10C",
        hands=("8D 8S JC 3H QD", "4D 9H KS QH"),
        answer="play 5C 6C 7C / 9C 10C JC / 8C 8D 8S",
    ),
    Drill(
        _("Use a second copy"),
        _(
            "Three or more players use two packs, so you may hold a card that a run already has. "
            "Lay your 6 of diamonds on the run, and press Play."
        ),
        _("Each half has a 6 of its own. A second copy fits wherever two cards lie on each side."),
        table="4D 5D 6D 7D 8D",
        hands=("6D 9S QC", "4C 9H KS QH", "2S 7C JH KD"),
        answer="play 4D 5D 6D / 6D 7D 8D",
    ),
)

HOLDING_BACK = (
    Drill(
        _("Take a gift"),
        _(
            "The computer has laid all it could: a king and four hearts. Use its hearts to go "
            "out! Your 4 joins the run, your 8s borrow the third 8, and 2, 3, 4 make a run."
        ),
        _(
            "Without those hearts you would have been stuck with 20 points. Every card that is "
            "laid is a gift to the other players."
        ),
        table="KC KD KH KS / 5H 6H 7H 8H",
        hands=("4H 8C 8S 2C 3C 4C", "9C 9D 5C"),
        answer="play KC KD KH KS / 4H 5H 6H 7H / 8C 8H 8S / 2C 3C 4C",
    ),
    Drill(
        _("Give little away"),
        _(
            "Now take the computer’s seat, one turn earlier. You have drawn twice and have cards "
            "that fit, so you must play. One card is enough: lay as little as you can."
        ),
        _(
            "Your hearts are still a run, and only you can use them. Your opponent gets nothing "
            "new to build on but a king."
        ),
        table="KD KH KS",
        hands=("KC 5H 6H 7H 8H 9C 9D 5C", "4H 8C 8S 2C 3C"),
        answer="play KC KD KH KS",
        drawn=2,
        keep="5H 6H 7H 8H",
    ),
    Drill(
        _("Lay it all at once"),
        _(
            "Your opponent could lay only three clubs, and you have drawn a third 9. "
            "This is what you held back for: lay every card, and go out."
        ),
        _(
            "Hold back until one play ends the round. It has a price: if someone else ends it "
            "first, all that you hold counts against you."
        ),
        table="KC KD KH KS / 2C 3C 4C",
        hands=("5H 6H 7H 8H 9C 9D 5C 9S", "4H 8C 8S"),
        answer="play KC KD KH KS / 2C 3C 4C 5C / 5H 6H 7H 8H / 9C 9D 9S",
    ),
)

KNOCKING = (
    Drill(
        _("Do not wait"),
        _(
            "Your opponent holds eight cards, which must be worth more than 5. "
            "Lay your 9, and knock with the 5 points that are left."
        ),
        _(
            "Their hand was worth 65, so you score 60. Against a large hand, knock as soon as "
            "you can: it may be one play from going out."
        ),
        table="9C 9D 9H",
        hands=("9S 2D 3C", "KC QD JH 10S 7C 6D 4H 8S"),
        answer="knock 9C 9D 9H 9S",
    ),
    Drill(
        _("Get low first"),
        _(
            "Your opponent holds only two cards, and they may be low ones. Laying your jack "
            "would let you knock, but lay all that you can before you do."
        ),
        _(
            "Their hand was worth 3. A knock with 4 would have been undercut, and yours with 1 "
            "wins. When you knock, hold nothing back."
        ),
        table="4S 5S 6S / JC JD JH",
        hands=("JS 3S AD", "AH 2C"),
        answer="knock 3S 4S 5S 6S / JC JD JH JS",
    ),
    Drill(
        _("Smell a trap"),
        _(
            "Your opponent holds one card. The joker and every card above 5 lie on the table. "
            "Lay your 5 of hearts, and then choose: Knock, or just Play?"
        ),
        _(
            "Their card could not be worth more than your 5 points, and a tie goes against the "
            "knocker. Count their cards before you knock."
        ),
        table=(
            "6C 7C 8C 9C 10C JC QC KC / 6D 7D 8D 9D 10D JD QD KD / "
            "JK=5S 6S 7S 8S 9S 10S JS QS KS / 6H 7H 8H 9H 10H JH QH KH"
        ),
        hands=("5H 2C 3D", "4C"),
        answer=(
            "play 6C 7C 8C 9C 10C JC QC KC / 6D 7D 8D 9D 10D JD QD KD / "
            "JK=5S 6S 7S 8S 9S 10S JS QS KS / 5H 6H 7H 8H 9H 10H JH QH KH"
        ),
        drawn=2,
        shun_knock=True,
    ),
)

FURTHER = {
    "splitting": Lesson(
        _("Splitting a run"), _("Find room where there seems to be none."), "5H 6H 7H", SPLITTING
    ),
    "holding-back": Lesson(
        _("Holding back"), _("Why strong players lay so little."), "KC KH KS", HOLDING_BACK
    ),
    "knocking": Lesson(
        _("When to knock"), _("End the round without being undercut."), "AD 2C 2H", KNOCKING
    ),
}
