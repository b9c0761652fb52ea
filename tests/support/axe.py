"""axe-core, the checker of accessibility, run in a page."""

from axe_playwright_python.sync_playwright import Axe

SCRIPT = Axe().axe_script
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

RUN = """async (runOnly) => {
  // Half-faded text would be judged on its contrast at that instant.
  await Promise.allSettled(document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < 3000)
    .map((each) => each.finished));
  // Preloading fetches stylesheets by script, which is slow and serves only experimental rules.
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary.replace(/\\s+/g, " ")}`));
}"""


def violations(page, rules=None):
    """What breaks these rules, or else WCAG 2.2 AA and axe's best practices. Needs SCRIPT."""
    return page.evaluate(RUN, rules or TAGS)
