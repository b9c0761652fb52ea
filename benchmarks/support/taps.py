"""The taps that two everyday turns take on a phone. Import this after `django.setup()`."""

from typing import NamedTuple

from playwright.sync_api import Browser, expect

from benchmarks.figures import Figure
from benchmarks.support.client import Address
from benchmarks.support.seating import seat_table
from games.engine.cards import full_pack
from games.engine.moves import DRAW
from games.engine.notation import parse_hand, parse_move
from games.engine.state import Deal

HANDS = "5H 6H 7H KC 2D 4D 6D 8D 10D QD", "KD KH KS AS 3S 5S 7S 9S JS 2C"
TURNS = {"a lay-off": "KC", "a meld with a lay-off": "5H 6H 7H KC"}


class Turn(NamedTuple):
    name: str
    cards: list[str]
    draws_itself: bool
    address: Address


def set_out() -> list[Turn]:
    """A table for each turn, on which the second seat has laid three kings."""
    hands = tuple(map(parse_hand, HANDS))
    stock = tuple(card for card in full_pack(2) if all(card not in hand for hand in hands))
    dealt, moves = Deal(0, hands, stock), [DRAW, parse_move("play KD KH KS")]
    return [
        Turn(name, cards.split(), draws_itself, seat_table(2, deal=dealt, moves=moves))
        for name, cards in TURNS.items()
        for draws_itself in (False, True)
    ]


def count(browser: Browser, site: str, turn: Turn) -> Figure:
    """Play the turn, and give the taps that the page heard from its start to its end."""
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    name, value = turn.address.cookies[0].split("=")
    page.context.add_cookies([{"name": name, "value": value, "url": site}])
    page.goto(site + turn.address.path)
    page.locator("#live[data-online]").wait_for(state="attached")
    page.locator(f'#first-draw [value="{"yes" if turn.draws_itself else "no"}"]').tap()
    page.evaluate("window.taps = 0; addEventListener('pointerup', () => (taps += 1))")
    if not turn.draws_itself:
        page.locator('[data-action="draw"]').tap()
    expect(page.locator(".hand .card")).to_have_count(11)
    for card in turn.cards:
        page.locator(f'.hand [data-card="{card}"]').tap()
    page.locator('[data-action="play"]').tap()
    expect(page.locator(".turn")).to_contain_text("East’s turn")
    expect(page.locator(".meld .card")).to_have_count(3 + len(turn.cards))
    taps = page.evaluate("taps")
    page.close()
    option = ", with the first draw taken" if turn.draws_itself else ""
    return Figure(f"taps for {turn.name}{option}", taps, "")
