"""A table's page, handled as its player handles it."""

from playwright.sync_api import expect

from games.live import seating
from games.live.demo import add_demo
from tests.support.browser import off_loop, wait_online
from tests.support.finger import middle
from tests.support.tables import Game, stacked

ROWS = """(rows) => rows.map((row) =>
  [...row.querySelectorAll(".card")].map((card) => card.dataset.card).join(" ")).join(" / ")"""
SETTLED = "() => Promise.allSettled(document.getAnimations().map((each) => each.finished))"


def dealt(*hands, stock="", moves=(), **options):
    """A game of people who hold these hands, after these moves. North starts."""
    options.setdefault("people", len(hands))
    return off_loop(lambda: Game(**options).start(stacked(*hands, stock=stock)).move(*moves))


def on_one_device(*hands, stock="", moves=()):
    """As `dealt`, with North and East sharing a device."""

    def deal():
        game = Game(people=1, size=2)
        seating.add_companion(game.pk, game.host, "East")
        return game.start(stacked(*hands, stock=stock)).move(*moves)

    return off_loop(deal)


def crowded(page):
    """The sample table of five players, 70 cards on the felt and 25 in hand."""
    return accept(page, off_loop(add_demo)["crowded"])


def accept(page, link, name=None):
    page.goto(link)
    if name:
        page.get_by_role("textbox").fill(name)
    page.locator("[data-accept]").click()
    return Seat(page)


class Seat:
    def __init__(self, page, path=None):
        self.page = page
        self.prompt = page.locator(".board-prompt")
        if path:
            page.goto(path)
        self.connected()
        self.touches = page.evaluate("navigator.maxTouchPoints") > 0

    def connected(self):
        wait_online(self.page)
        expect(self.page.locator(".board-table > .melds")).to_have_count(0)

    def reload(self):
        self.page.reload()
        self.connected()

    def stop_time(self):
        """From now on the page's timers run only when the test says so."""
        self.page.clock.install()
        self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000 + 3"))

    def link_from_menu(self, name):
        self.choose("Menu")
        self.choose(name)
        link = self.page.locator("#link [data-share-url]")
        expect(link).to_be_visible()
        address = link.input_value()
        self.tap(self.page.locator("#link [data-close]"))
        return address

    def button(self, action):
        return self.page.locator(f'[data-action="{action}"]:visible').last

    def held(self, card):
        return self.page.locator(f'.hand [data-card="{card}"]').first

    def laid(self, card):
        return self.page.locator(f'.board-felt [data-card="{card}"]').first

    def at_rest(self, locator):
        """The locator, once nothing glides. A box that is measured sooner is on its way."""
        locator.wait_for()
        self.page.evaluate(SETTLED)
        return locator

    def spot(self, locator):
        return middle(self.at_rest(locator))

    def tap(self, *targets):
        """Tap, or click, each locator or named button."""
        for target in targets:
            locator = self.button(target) if isinstance(target, str) else target
            locator.tap() if self.touches else locator.click()

    def choose(self, name):
        self.tap(self.page.get_by_role("button", name=name).last)

    def pick(self, cards):
        for card in cards.split():
            self.tap(self.page.locator(f'.hand [data-card="{card}"][aria-pressed="false"]').first)

    def lay(self, cards, on=None):
        self.pick(cards)
        self.tap(self.laid(on) if on else "new")

    def draw(self):
        count = self.page.locator(".hand .card").count()
        self.tap("draw")
        expect(self.page.locator(".hand .card")).not_to_have_count(count)

    @property
    def table(self):
        return self.page.locator(".board-table .meld").evaluate_all(ROWS)

    @property
    def hand(self):
        return self.page.locator(".hand").evaluate_all(ROWS)

    def sees(self, table):
        """Wait until the melds, draft included, are these."""
        melds = self.page.locator(".board-table .meld")
        rows = [meld.split() for meld in table.split("/") if meld]
        for place, cards in enumerate(rows):
            for index, card in enumerate(cards):
                shown = melds.nth(place).locator(".card").nth(index)
                expect(shown).to_have_attribute("data-card", card)
        expect(melds.locator(".card")).to_have_count(sum(map(len, rows)))
