"""axe and reflow on every page and state, in both themes.

The languages take the pages in turn. With SWEEP=full, which takes twice as long, each takes all.
"""

import os

import pytest
from django.conf import settings as site_settings
from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.urls import resolve
from django.utils import translation
from playwright.sync_api import expect

from tests.support.axe import COLOUR_RULES, SCRIPT, violations
from tests.support.browser import off_loop, set_cookie
from tests.support.leagues import client_of
from tests.test_access import ROUTES, address, site_routes

from .pages import ERROR_TEMPLATES, NOT_PAGES, VISITS, WITH_MAIL
from .site import Site

pytestmark = pytest.mark.slow

NARROWEST = {"width": 320, "height": 568}
# A 1440 × 900 window at 200%.
ZOOMED = {"width": 720, "height": 450}
DESKTOP = {"width": 1440, "height": 900}
# A theme changes only colours, so one look a language runs every rule. None runs them all.
LOOKS = {
    "en": [(NARROWEST, "light", None), (ZOOMED, "dark", COLOUR_RULES)],
    "fa": [(DESKTOP, "light", None), (NARROWEST, "dark", COLOUR_RULES)],
}
# Each page is also laid out in DejaVu, the widest usual font: a window, and the size of text in px.
USUAL_TEXT = 16
WIDE_TEXT = [(NARROWEST, USUAL_TEXT), ({"width": 360, "height": 740}, 2 * USUAL_TEXT)]
IN_DEJAVU = """(on) => {
  const own = document.documentElement.lang === "fa" ? "Vazirmatn, " : "";
  for (const [token, font] of [["--font", "DejaVu Sans"], ["--font-display", "DejaVu Serif"]]) {
    document.documentElement.style.setProperty(token, on ? own + font : "");
  }
}"""
# Chromium lets a page that the test itself answers load its styles only in a secure context.
BROWSER = {"secure": True, "service_workers": "block", "reduced_motion": "reduce"}
PATTERNS = dict(site_routes())

# A control may lie outside the window only where scrolling brings it back.
OUT_OF_REACH = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const scope = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement;
  if (scope.scrollWidth > scope.clientWidth) return [`${scope.scrollWidth} px wide`];
  const isCutOff = (control) => {
    control.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    return x < 0 || y < 0 || x > innerWidth || y > innerHeight;
  };
  const scrolled = [...document.querySelectorAll("*")]
    .map((each) => [each, each.scrollLeft, each.scrollTop]);
  const cut = [...scope.querySelectorAll("button, a:not(.skip-link), input, select, textarea")]
    .filter((control) => control.checkVisibility() && isCutOff(control));
  for (const [each, left, top] of scrolled) {
    if (each.scrollLeft !== left || each.scrollTop !== top) each.scrollTo(left, top);
  }
  return cut.map((control) => `out of reach: ${control.outerHTML.slice(0, 100)}`);
}"""


def test_every_page_route_is_visited():
    shown = {name for name, row in ROUTES.items() if row.get} - NOT_PAGES
    assert {visit.route for visit in VISITS + WITH_MAIL if visit.status == 200} == shown


def path_of(site, visit):
    values = {
        **(ROUTES[visit.route].values or {}),
        **site.things.get(visit.who, {}),
        **(visit.values or {}),
    }
    path = address(site, PATTERNS[visit.route], visit.who, values)
    return f"{path}?{visit.query.format(**site.ids)}"


def faults(page, language):
    looks = LOOKS[language]
    # Starting from the look that the page already has saves laying it out once more.
    for size, scheme, rules in looks if page.viewport_size == looks[0][0] else reversed(looks):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        for fault in page.evaluate(OUT_OF_REACH) + violations(page, rules):
            yield f"{language}, {scheme}, {size['width']} px: {fault}"


def misfits(page, devtools):
    def set_text(size):
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": size}})

    before = page.viewport_size
    page.evaluate(IN_DEJAVU, True)
    for size, text in WIDE_TEXT:
        page.set_viewport_size(size)
        set_text(text)
        for fault in page.evaluate(OUT_OF_REACH):
            yield f"{text} px DejaVu, {size['width']} px: {fault}"
    set_text(USUAL_TEXT)
    page.evaluate(IN_DEJAVU, False)
    page.set_viewport_size(before)


def arrive(page, site, visit):
    page.context.clear_cookies(name=site_settings.SESSION_COOKIE_NAME)
    if visit.who in site.sessions:
        set_cookie(page.context, site_settings.SESSION_COOKIE_NAME, site.sessions[visit.who])
    response = page.goto(off_loop(path_of, site, visit))
    assert response.status == visit.status, visit
    assert response.request.redirected_from is None, visit
    expect(page.locator("#live:not([data-online])")).to_have_count(0)


def rendered_here(site, language):
    """The pages that the test's server has no cause to show."""
    for visit in WITH_MAIL:
        client, path = client_of(site.users[visit.who]), path_of(site, visit)
        response = client.get(path, follow=True, headers={"accept-language": language})
        assert (response.status_code, response.resolver_match.view_name) == (200, visit.route)
        yield visit.route, response.text
    request = RequestFactory().get("/")
    request.user, request.resolver_match = AnonymousUser(), resolve("/")
    with translation.override(language):
        for name in ERROR_TEMPLATES:
            yield name, render_to_string(f"{name}.html", request=request)


def share(items, language):
    if os.environ.get("SWEEP") == "full":
        return items
    return items[list(LOOKS).index(language) :: len(LOOKS)]


def tour(page, site, language):
    """Bring up each page and state in turn, and name it."""
    for visit in share(VISITS, language):
        arrive(page, site, visit)
        yield f"{visit.route} ({visit.who})"
        for reach in visit.states:
            reach(page)
            yield f"{visit.route} ({visit.who}) {reach.__name__}"
    for name, html in share(off_loop(list, rendered_here(site, language)), language):
        page.route("/rendered/", answering(html), times=1)
        page.goto("/rendered/")
        yield name


def answering(html):
    return lambda route: route.fulfill(body=html, content_type="text/html")


# Each language has a site of its own, as reaching a state can use it up.
@pytest.mark.parametrize("language", LOOKS)
def test_every_page_passes_axe_and_fits_when_zoomed(new_page, settings, language):
    settings.RUMMY_MAIL = True
    site, found = off_loop(Site), []
    page = new_page("desktop", language=language, **BROWSER)
    page.add_init_script(SCRIPT)
    devtools = page.context.new_cdp_session(page)
    for name in tour(page, site, language):
        expect(page.locator("html")).to_have_attribute("lang", language)
        found += [f"{name}, {fault}" for fault in faults(page, language)]
        found += [f"{name}, {language}, {fault}" for fault in misfits(page, devtools)]
    assert not found, "\n".join(found)
