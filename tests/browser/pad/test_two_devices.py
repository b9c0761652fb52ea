"""Random edits on two devices, with cuts, reloads and lost answers. SEEDS=20 runs more."""

import itertools
import os
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from games.scoreboard import scoreboard
from scorepad.pad.entries import Entry
from tests.scorepad.pad.helpers import holder, names
from tests.support.browser import off_loop

from .helpers import expect_totals, open_sheet, pad_with, wait_ready

pytestmark = pytest.mark.slow

STEPS = 70
DEEDS = ("add", "both", "edit", "insert", "delete", "undo", "redo", "name", "reload")
DEEDS += ("add", "add", "undo", "net", "net", "answer", "answer")
# It works the page's own controls, but faster than fingers could.
HANDS_ON = """
const send = fetch;
window.fetch = async (address, options) => {
    const answer = await send(address, options);
    if (options?.method !== "POST" || !sessionStorage.loses) return answer;
    throw new TypeError("The answer was lost");
};
const pad = (name) => import(new URL(name, document.querySelector("[src$='pad/sheet.js']").src));
const find = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.offsetParent);
// So that a seed decides the whole run, no timer sends, and nothing is left on its way.
const every = setInterval;
window.setInterval = (work, delay) => String(work).includes("flush") || every(work, delay);
window.settle = async () => {
    const modules = ["sending.js", "outbox.js", "state.js"].map(pad);
    const [sending, outbox, sheet] = await Promise.all(modules);
    const progress = () => JSON.stringify([sheet.state.version, sheet.state.unsent]);
    for (let before; before !== progress(); ) {
        before = progress();
        await sending.flush();
        const answer = await fetch("state/").then((response) => response.json(), () => null);
        if (answer) outbox.takeIn(answer.state);
    }
    await sending.flush();
    return sheet.state.unsent;
};
window.act = async (steps) => {
    const sheet = await pad("state.js");
    for (const [selector, value] of steps) {
        const seatOf = ({ dataset }) => dataset.seat ?? 0;
        const found = find(selector).sort((one, other) => seatOf(one) - seatOf(other));
        if (!found.length) break;
        if (!Array.isArray(value)) found[(value ?? 0) % found.length].click();
        else found.slice(0, value.length).forEach((field, index) => {
            field.value = value[index];
            field.dispatchEvent(new Event("input", { bubbles: true }));
        });
    }
    return sheet.state.unsent;
};
"""


class Device:
    def __init__(self, page):
        self.page, self.is_cut = page, False
        # The ids of its changes in the order of their making, and those that its user gave up.
        self.made, self.given_up = {}, set()
        self.unsent = []
        page.add_init_script(HANDS_ON)
        wait_ready(page)
        self.reload()

    def reload(self):
        self.page.reload()
        expect(self.page.locator("#entry")).to_be_visible()

    def act(self, *steps):
        self.unsent = self.page.evaluate("(steps) => act(steps)", [list(step) for step in steps])
        self.made |= dict.fromkeys(item["id"] for item in self.unsent)

    def settle(self):
        self.unsent = self.page.evaluate("settle()")

    def connect(self, *, cut=False, loses=False):
        self.page.evaluate("(loses) => { sessionStorage.loses = loses ? 'yes' : ''; }", loses)
        self.page.context.set_offline(cut)

    def answer(self, chance, shared):
        """As a person would who knows which rounds both of them entered."""
        self.settle()
        item = next((item for item in self.unsent if item.get("rival")), None)
        if item is None:
            return False
        choice = chance.choice(["theirs", "mine", "both"][: 3 if item["action"] == "add" else 2])
        if item["action"] == "add" and hands_of(item) in shared:
            choice = "theirs" if hands_of(item) == hands_of(item["rival"]) else "both"
        if choice == "theirs":
            # Its corrections now go to the round that was kept.
            self.give_up(item, builds_by=["change"])
        self.act((f'[data-item="{item["id"]}"] [data-action="{choice}"]',))
        return True

    def give_up(self, item, builds_by=("change", "round")):
        gone = {item["id"]}
        for later in self.unsent:
            if any(later.get(field) in gone for field in builds_by):
                gone.add(later["id"])
        self.given_up |= gone

    def finish(self, chance, shared):
        self.connect()
        for _ in range(10 * STEPS):
            if self.answer(chance, shared):
                continue
            if not self.unsent:
                return
            if item := next((item for item in self.unsent if item.get("refused")), None):
                self.give_up(item)
                self.act((f'[data-item="{item["id"]}"] [data-action="discard"]',))
                self.act(("#confirm [value=yes]",))
                expect(self.page.locator(f'[data-item="{item["id"]}"]')).to_have_count(0)
        pytest.fail(f"These were never sent: {self.unsent}")


def hands_of(item):
    return tuple(sorted(map(int, item["hands"].values())))


def play(chance, devices):
    """Gives the hands that were entered on both devices. No other hands are ever repeated."""
    fresh = ([6 + number % 8, 14 + number // 8] for number in itertools.count())
    shared = set()
    for step in range(STEPS):
        device, hands = chance.choice(devices), next(fresh)
        device.settle()
        save = [("#hands input", list(map(str, hands))), ("#save",)]
        row = (".round-number", chance.randrange(99))
        # Taking back a round that the other entered too is another matter than losing it.
        may_take_back = not any(
            item.get("hands") and hands_of(item) in shared for item in device.unsent
        )
        match chance.choice(DEEDS):
            case "add":
                device.act(*save)
            case "both":
                shared.add(tuple(hands))
                for each in devices:
                    each.settle()
                    each.act(*save)
                    each.settle()
            case "edit":
                device.act(row, *save)
            case "insert":
                device.act(row, ("#entry-insert",), *save)
            case "delete" if may_take_back:
                device.act(row, ("#entry-delete",))
            case "undo" if may_take_back:
                device.act(("#undo",))
            case "redo":
                device.act(("#redo",))
            case "name":
                rename = [("#players input", [f"Name {step}"]), ("#players [data-move=down]",)]
                device.act(("#to-players",), *rename, ("#players .primary",))
            case "net":
                device.connect(**chance.choice([{}, {}, {"cut": True}, {"loses": True}]))
            case "reload":
                device.reload()
            case "answer":
                device.answer(chance, shared)
        device.settle()
    return shared


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "1"))))
def test_both_end_on_the_servers_sheet_and_nothing_is_lost_or_doubled(new_page, seed):
    chance = random.Random(seed)
    match = pad_with(players=2, target=1000)
    users = (match.created_by, off_loop(holder, match, "score"))
    devices = [Device(open_sheet(new_page, match, user, secure=True)) for user in users]
    devices[1].connect(cut=True)
    shared = play(chance, devices)
    for device in devices:
        device.finish(chance, shared)

    board = scoreboard(match)
    left = [[cell.score.left for cell in row.cells] for row in board.rows]
    for device in devices:
        device.page.evaluate("dispatchEvent(new Event('online'))")
        expect_totals(device.page, *(line.running for line in board.lines))
        expect(device.page.locator("#running .seat-name")).to_have_text(names(match))
        expect(device.page.locator("tbody td > small:first-of-type")).to_have_text(
            [f"{value} left" for row in left for value in row]
        )

    changes = list(match.changes.order_by("pk"))
    for device in devices:
        arrived = [change.command_id for change in changes if change.command_id in device.made]
        assert arrived == [id for id in device.made if id not in device.given_up]
        assert len(arrived) > STEPS // 10
    assert sum(len(device.made) - len(device.given_up) for device in devices) == len(changes)
    assert max(Counter(tuple(sorted(row)) for row in left).values()) == 1
    # The last word on each round, that nobody has undone, is what the sheet says.
    last = {
        change.round_id: change.after for change in changes if change.round_id and not change.undone
    }
    standing = [Entry.from_json(after).hands.values() for after in last.values() if after]
    assert sorted(sorted(hand.value for hand in hands) for hands in standing) == sorted(
        map(sorted, left)
    )
