"""The draft logic on its own: what a step does, and what outlasts a change of the table."""

from random import Random

from games.engine.cards import full_pack
from games.engine.moves import check_play
from games.engine.notation import format_cards, parse_hand, parse_table
from games.engine.rules import Rules
from tests.browser.board.modules import run

MODULES = ["rules.js", "board/desk.js", "board/draft.js", "board/layout.js"]

# A step is "CARDS > PLACE": `new`, `park`, `hand`, or a meld's number with an optional "@index".
PLAY_OUT = """(board, cases) => cases.map(({ table, hand, steps, then, jokers }) => {
  const desk = new board.Desk();
  desk.receive({ table, hand, rules: { jokers } });
  for (const step of steps) {
    const [cards, place] = step.split(" > ");
    const pool = [...desk.hand, ...desk.draft.parked, ...desk.draft.melds.flat()];
    const pieces = cards.split(" ").map((card) => pool.find((piece) => piece.card === card));
    const [meld, index] = place.split("@").map(Number);
    const target = Number.isNaN(meld) ? { to: place } : { to: "meld", meld, index };
    desk.commit(board.move(desk.draft, pieces, target, desk.rules));
  }
  if (then) desk.receive({ table: then, hand, rules: { jokers } });
  const parked = board.cardsOf(desk.draft.parked).join(" ");
  return desk.notation + (parked && ` | ${parked}`) + (board.openQuestion(desk.draft) ? " ?" : "");
})"""


def case(table, hand, steps, result, then=None, jokers="declared"):
    given = {"table": table, "hand": hand, "steps": steps.split(", "), "then": then}
    return {**given, "jokers": jokers}, result


def check(page, *cases):
    results = run(page, MODULES, PLAY_OUT, [given for given, _ in cases])
    assert results == [expected for _, expected in cases]


def test_melds_sort_split_and_merge_themselves(page):
    run_of_seven = "3H 4H 5H 6H 7H 8H 9H"
    check(
        page,
        case("", "KD AD QD", "KD AD QD > new", "QD KD AD"),
        case("2S 3S 4S", "AS", "AS > 0@3", "AS 2S 3S 4S"),
        case("3H 4H 5H 6H 7H", "5H", "5H > 0", "3H 4H 5H / 5H 6H 7H"),
        case("4H 5H 6H 7H", "5H 6H", "6H 5H > 0", "4H 5H 6H / 5H 6H 7H"),
        case(run_of_seven, "6C 6S", "6H 6C 6S > new", "3H 4H 5H / 7H 8H 9H / 6C 6H 6S"),
        case(run_of_seven, "2C", "4H > park", "3H 5H 6H 7H 8H 9H | 4H"),
        case("3H 4H 5H / 6H 7H 8H", "2C", "6H 7H 8H > 0", "3H 4H 5H 6H 7H 8H"),
        case("3H 4H 5H", "6H", "6H > 0, 6H 5H > hand", "3H 4H 5H"),
    )


def test_a_joker_is_asked_about_only_when_its_place_does_not_say(page):
    check(
        page,
        case("", "JK 5D 7D", "JK 5D 7D > new", "5D JK=6D 7D"),
        case("", "JK 5D 6D", "JK > new, 6D > 0, 5D > 0", "JK=4D 5D 6D"),
        case("5D 6D 7D", "JK", "JK > 0@0", "JK=4D 5D 6D 7D"),
        case("5D 6D 7D", "JK", "JK > 0@3", "5D 6D 7D JK=8D"),
        case("5D 6D 7D", "JK", "JK > 0@1", "5D JK 6D 7D ?"),
        case("5C 5D 5S", "JK", "JK > 0@0", "5C 5D JK=5H 5S"),
        case("", "JK 5D 5S", "5D 5S JK > new", "5D 5S JK ?"),
        case("", "JK 5D 6D 7D", "5D 6D JK > new, 7D > 0", "5D 6D 7D JK=8D"),
    )


def test_a_joker_on_the_table_keeps_its_card_until_replaced(page):
    table = "8H 9H JK=10H"
    check(
        page,
        case(table, "6H", "6H > 0", "6H 8H 9H JK=10H"),
        case(table, "6H", "6H > 0", "6H JK=7H 8H 9H", jokers="free"),
        case(table, "7H 10C 10S", "7H > 0, 10C JK=10H 10S > new", "7H 8H 9H / 10C JK=10H 10S"),
        case(table, "10H", "10H > 0", "8H 9H 10H | JK"),
        case(table, "10H", "10H > 0, 10H > hand", "8H 9H | JK=10H"),
        case(table, "10H 2C 4C", "10H > 0, JK 2C 4C > new", "8H 9H 10H / 2C JK=3C 4C"),
    )


def test_a_draft_keeps_whatever_still_applies(page):
    table, hand = "5H 6H 7H / 9C 9D 9H 9S", "4H 8H 10S JS 2C 2D 2S"
    plan = "4H > 0, 9S 10S JS > new, 2C 2D 2S > new"
    check(
        page,
        # A new meld elsewhere spoils nothing.
        case(
            table,
            hand,
            plan,
            then=f"{table} / KC KD KS",
            result="4H 5H 6H 7H / 9C 9D 9H / KC KD KS / 9S 10S JS / 2C 2D 2S",
        ),
        # Nor does a card at the other end of the run.
        case(
            table,
            hand,
            plan,
            then="5H 6H 7H 8H / 9C 9D 9H 9S",
            result="4H 5H 6H 7H 8H / 9C 9D 9H / 9S 10S JS / 2C 2D 2S",
        ),
        # The other 4H was laid first.
        case(
            table,
            hand,
            plan,
            then="4H 5H 6H 7H / 9C 9D 9H 9S",
            result="4H 5H 6H 7H / 9C 9D 9H / 9S 10S JS / 2C 2D 2S",
        ),
        # The group has no nine to spare any more.
        case(
            table,
            hand,
            plan,
            then="5H 6H 7H / 9C 9H 9S / 7D 8D 9D",
            result="4H 5H 6H 7H / 9C 9H 9S / 7D 8D 9D / 2C 2D 2S",
        ),
    )


WANDER = """(board, { tables, hand, dice }) => {
  const roll = (sides) => Math.floor(dice.pop() * sides);
  const rules = { jokers: "declared" };
  let desk = new board.Desk();
  const seen = [];
  for (const table of tables) {
    desk = new board.Desk(JSON.parse(JSON.stringify(desk.saved)));
    desk.receive({ table, hand, rules });
    for (let step = 0; step < 6; step += 1) {
      const pool = [...desk.hand, ...board.piecesIn(desk.draft)];
      const tail = desk.tailFrom(pool[roll(pool.length)].id);
      desk.hold(roll(3) ? tail.slice(0, 1) : tail);
      const fits = board.fittingMelds(desk.draft, desk.held, rules);
      const meld = fits[0] ?? roll(desk.draft.melds.length);
      const to = fits.length ? "meld" : ["meld", "new", "park", "hand"][roll(4)];
      desk.commit(board.move(desk.draft, desk.held, { to, meld }, rules));
      if (desk.error && roll(6)) desk.step(-1);
      const all = board.cardsOf([...desk.hand, ...board.piecesIn(desk.draft)]).map(board.physical);
      seen.push({ table, all, play: desk.error ? null : desk.notation });
    }
  }
  return seen;
}"""
TABLES = [
    "5H 6H 7H / 9C 9D 9H 9S / JC JK=QC KC",
    "4H 5H 6H 7H / 9C 9D 9H 9S / JC JK=QC KC / 2D 3D 4D",
    "4H 5H 6H / 9C 9H 9S / JC JK=QC KC / 2D 3D 4D / 7C 7H 7S / 7D 8D 9D",
    "4H 5H 6H / 9C 9H 9S / JC QC KC / 2D 3D 4D 5D JK=6D 7D 8D 9D / 7C 7H 7S",
    "4H 5H 6H / 9C 9H 9S / JC QC KC / 2D 3D 4D 5D JK=6D 7D 8D 9D / 7C 7H 7S / 4H 5H 6H",
]


def test_no_step_makes_or_loses_a_card_and_a_ready_draft_is_legal(page):
    plays = 0
    for seed in range(40):
        random = Random(seed)
        hand = format_cards(random.sample(full_pack(2), 25))
        given = {"tables": TABLES, "hand": hand, "dice": [random.random() for _ in range(200)]}
        for moment in run(page, MODULES, WANDER, given):
            table = parse_table(moment["table"])
            cards = [str(card.physical) for meld in table for card in meld] + hand.split()
            assert sorted(moment["all"]) == sorted(cards)
            if moment["play"]:
                check_play(table, parse_hand(hand), parse_table(moment["play"]), Rules())
                plays += 1
    assert plays > 100


# The table that Play would send with these cards held, or None where it would lay none of them.
READY = """(board, cases) => cases.map(([table, cards]) => {
  const desk = new board.Desk();
  const position = { lightUp: true, can: { play: true }, rules: { jokers: "declared" } };
  desk.receive({ table, hand: cards.replace(/\\w+\\*/g, ""), ...position });
  const pool = [...desk.hand, ...desk.draft.melds.flat()];
  const held = cards.replaceAll("*", "").split(" ");
  desk.hold(held.map((card) => pool.find((piece) => piece.card === card).id));
  return desk.ready === desk ? null : desk.ready.notation;
})"""


def test_held_cards_are_laid_for_the_player_only_where_nothing_is_left_to_choose(page):
    """A card with a star is picked up from the table."""
    cases = {
        ("5H 6H 7H", "8H"): "5H 6H 7H 8H",
        ("5H 6H 7H", "9H 8H"): "5H 6H 7H 8H 9H",
        ("5H 6H 7H", "8H 9H 10H"): "5H 6H 7H / 8H 9H 10H",
        ("KD KH KS", "2S 3S 4S KC"): "KC KD KH KS / 2S 3S 4S",
        ("5H 6H 7H 8H", "8H* 8C 8S"): "5H 6H 7H / 8C 8H 8S",
        ("", "5D JK 7D"): "5D JK=6D 7D",
        ("5H 6H 7H / 8C 8D 8S", "8H"): None,
        ("5H 6H 7H", "8H 2C"): None,
        ("5H 6H 7H", "7H* 7C 7S"): None,
        ("5H 6H 7H", "JK"): None,
        ("", "5D 6D JK"): None,
        ("8H 9H JK=10H", "10H"): None,
    }
    assert run(page, MODULES, READY, [list(given) for given in cases]) == list(cases.values())
