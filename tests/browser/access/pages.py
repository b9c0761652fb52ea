"""Every page, and the states that it can be brought into."""

from typing import NamedTuple

from playwright.sync_api import expect


class Visit(NamedTuple):
    route: str
    # One of the Site's users. Those named after a thing bring its address with them.
    who: str = "organiser"
    # Each is done in turn, and the page is examined before the first and after each.
    states: tuple = ()
    values: dict | None = None
    query: str = ""
    status: int = 200


def after(*clicks, shows):
    """The state that these clicks lead to. Selectors, as they are the same in every language."""

    def reach(page):
        for selector in clicks:
            page.locator(f"{selector}:visible").first.click()
        expect(page.locator(f"{shows}:visible").first).to_be_visible()

    reach.__name__ = shows
    return reach


def dialog(name, *before):
    return after(*before, f'[data-open="{name}"]', shows=f"#{name}")


def refused(page):
    """The page's form, sent empty."""
    form = page.locator("main form[method=post]").first
    form.evaluate("(form) => { form.noValidate = true; form.requestSubmit(); }")
    expect(page.locator("[aria-invalid=true]").first).to_be_attached()
    page.wait_for_load_state()


def tied_round(page):
    for seat, hand in enumerate(["4", "4", "K 9", "12", "20"]):
        page.locator("#hands input").nth(seat).fill(hand)
    after("#save", shows="#error-ending")(page)


def just_the_result(page):
    page.locator("[data-line-up]").first.click()
    after("[name=result]", shows="#just-result")(page)


def new_token(page):
    after("#programs summary", shows="#token-name")(page)
    page.locator("#token-name").fill(f"Bot {page.locator('#tokens li').count() + 1}")
    after("#make-token button", shows="#new-token")(page)


def card(name):
    return f'.hand [data-card="{name}"]'


CLOSE = "dialog[open] [data-close]"
PLAYERS = after(CLOSE, "#to-players", shows="#players")
JOKER_MELD = (*map(card, ("9D", "9H", "JK")), '.board-held [data-action="new"]')
A_TURN = (
    after(*JOKER_MELD[:3], shows=".board-held"),
    after(JOKER_MELD[3], shows=".joker-question"),
    after(".joker-choices button", ".new-place", shows=".board-prompt[data-notice]"),
    dialog("chat"),
    dialog("scores", CLOSE),
    dialog("menu", CLOSE),
    dialog("options"),
    dialog("help", CLOSE, '[data-open="menu"]'),
    after(CLOSE, '[data-open="menu"]', '#menu [hx-get*="watch"]', shows="#link .qr"),
    after(CLOSE, '[data-open="menu"]', "#menu .danger", shows="#confirm"),
)
KNOCK = after(
    '[data-action="draw"]',
    *map(card, ("5S", "3S", "4S")),
    '.board-held [data-action="new"]',
    '[data-action="knock"]',
    shows=".knock-question",
)
SOLVED = after('[data-action="draw"]', card("2C"), '[data-action="draw"]', shows=".task.solved")
DRAWN = after(shows="#post-picture")
A_ROUND = (tied_round, after('.keyboards label:has([value="none"])', shows="#keypad"))

VISITS = (
    Visit("home", "stranger"),
    Visit("home", "member"),
    Visit("player", "stranger"),
    Visit("player", "match over"),
    Visit("rules", "stranger"),
    Visit("accounts:link", "invitation"),
    Visit("accounts:link", "stranger", values={"token": "withdrawn"}, status=404),
    Visit("accounts:profile", "guest", (after("#your-data summary", shows="#your-data a"),)),
    Visit("accounts:profile", states=(new_token,)),
    Visit("invitation"),
    Visit("accounts:sign_up", "stranger", (refused,)),
    Visit("accounts:sign_in", "stranger"),
    Visit("accounts:password"),
    Visit("accounts:reset", "stranger"),
    Visit("codes:enter", "stranger", (refused, after("main summary", shows="main .rows"))),
    Visit("codes:offer", "guest", (after(shows="short-code samp"),)),
    Visit("codes:offer", "asked by a device"),
    Visit("codes:arrive", "stranger"),
    Visit("games:history", "member"),
    Visit("games:match", "match over"),
    Visit("games:post", "match over", (DRAWN,)),
    Visit(
        "live:new",
        "stranger",
        (
            after("#friends > summary", shows="#id_name"),
            after("#table-options > summary", shows="#id_hints"),
        ),
    ),
    Visit("live:new", "challenged", (after("#blocking summary", shows="#blocking button"),)),
    Visit("live:table", "search"),
    Visit("live:table", "lobby", (after("#picture summary", shows=".avatars"), dialog("gallery"))),
    Visit("live:table", "removed", status=403),
    Visit("live:table", "stranger", values={"slug": "closed"}, status=404),
    Visit("live:table", "turn", A_TURN),
    Visit("live:table", "shared device"),
    Visit("live:table", "proposal"),
    Visit("live:table", "round over"),
    Visit("live:table", "match over", (after("#dismiss", shows="#final"),)),
    Visit("live:tv", "lobby"),
    Visit("live:tv", "turn"),
    Visit("live:tv", "round over"),
    Visit("live:tv", "match over"),
    Visit("coach:index", "stranger"),
    Visit("coach:lesson", "guest", (SOLVED,)),
    Visit("coach:lesson", "guest", (KNOCK,), {"number": 6}),
    Visit("coach:lesson", "guest", values={"number": 7}),
    Visit("coach:further", "guest", (dialog("help"),), {"topic": "holding-back"}),
    Visit("coach:daily", "guest"),
    Visit("coach:puzzle", "guest"),
    Visit("coach:solver", "guest", query="table=JC+JK%3DQC+KC&hand=QC+5D+5S+KD"),
    Visit("coach:solver", "guest", query="hand=1x"),
    Visit("coach:solver", "member", status=403),
    Visit("coach:replay", "match over", (dialog("replay-more"),), query="move=8"),
    Visit("coach:review", "match over"),
    Visit("coach:review", "lost round"),
    Visit("coach:retry", "match over", values={"at": 5}),
    Visit("pad:new", "pad", (just_the_result,)),
    *(Visit("pad:shell", values={"shell": name}) for name in ("start", "rules", "other")),
    Visit("pad:sheet", "new pad"),
    Visit("pad:sheet", "pad", (*A_ROUND, dialog("share"), dialog("on-tv", CLOSE), PLAYERS)),
    Visit("pad:sheet", "pad over"),
    Visit("pad:sheet", "viewer"),
    Visit("pad:tv", "pad"),
    Visit("pad:tv", "pad over"),
    *(Visit(f"pad:{name}", "pad") for name in ("history", "players", "details", "result")),
    Visit("leagues:index"),
    Visit("leagues:new"),
    Visit("leagues:standings", query="season=all"),
    Visit("leagues:standings", "empty league"),
    Visit("leagues:post", states=(DRAWN,), query="season=all"),
    Visit("leagues:public", "stranger"),
    Visit("leagues:join", "invited"),
    Visit("leagues:night"),
    Visit("leagues:night", "night under way"),
    Visit("leagues:tv", "night under way"),
    Visit("leagues:night", "championship"),
    Visit("leagues:night_post", "championship", (DRAWN,), query="bracket"),
    Visit("leagues:night_tv", "championship"),
    Visit("leagues:night", "planned night"),
    Visit("leagues:night", values={"night_id": 999_999}, status=404),
    Visit("leagues:nights", "empty league"),
    Visit("leagues:new_night", "empty league"),
    Visit("leagues:manage", "viewer", status=403),
    Visit("leagues:standings", values={"slug": "nowhere"}, status=404),
    *(
        Visit(f"leagues:{name}")
        for name in (
            "on_tv",
            *("tv", "records", "share", "history", "members", "player", "member", "matches"),
            *("new_match", "earlier", "bring_in", "entry", "attendance", "manage", "details"),
            *("plan_night", "replan_night", "new_fixtures", "new_championship", "table"),
            *("scoring", "new_season", "season", "delete", "agree", "reopen", "calendar"),
        )
    ),
    Visit("leagues:result", query="players={north}&players={east}&day=2025-03-04"),
    Visit("exchange:league", "imported"),
    Visit("exchange:preview"),
    Visit("exchange:preview", "faulty sheet"),
    Visit("exchange:progress", "imported"),
    Visit("exchange:undo", "imported"),
    Visit("exchange:restore"),
    Visit("exchange:delete_account"),
)
# These exist only on a server that sends mail.
WITH_MAIL = tuple(
    Visit(f"accounts:{name}") for name in ("email", "reset", "reset_sent", "reset_confirm")
)
# These are shown when something breaks.
ERROR_TEMPLATES = ("400", "403_csrf", "409", "413", "429", "500", "503", "accounts/locked_out")
ERROR_TEMPLATES += ("invitations/stranger",)
NOT_PAGES = {
    *("healthz", "seen", "javascript-catalog", "manifest", "favicon.ico"),
    *("pad:state", "pad:device", "pad:worker", "push:key"),
    # Downloads.
    *("games:record", "exchange:download", "exchange:feed", "exchange:own_data"),
    "leagues:calendar_feed",
    # Redirections.
    *("set_language", "coach:today", "coach:next_puzzle"),
    # What the table's link dialog shows.
    *("live:link", "live:seat_link"),
}
