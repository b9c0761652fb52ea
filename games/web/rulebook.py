"""What the page of rules shows besides its text."""

from dataclasses import dataclass
from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.engine.rules import Rules
from games.engine.scoring import Outcome, score_round
from games.engine.state import End

SOURCE_MARK = '<a class="source" href="#sources" aria-label="{0}" title="{0}">{1}</a>'


@dataclass(frozen=True)
class ScoringExample:
    story: str
    outcome: Outcome

    @property
    def seats(self) -> list[tuple[int, int]]:
        """Each seat's hand and points. The engine scores them, so the page cannot drift from it."""
        points = score_round(self.outcome, Rules()).points
        return list(zip(self.outcome.left, points, strict=True))


def rulebook() -> dict[str, Any]:
    examples = [
        ScoringExample(_("North knocks, and is lowest"), Outcome((4, 6, 12), End.KNOCK, 0)),
        ScoringExample(_("North goes out"), Outcome((0, 7, 30), End.OUT, 0)),
        ScoringExample(_("North knocks, but East undercuts"), Outcome((5, 3, 20), End.KNOCK, 0)),
        ScoringExample(_("North knocks, and East ties"), Outcome((4, 4, 9), End.KNOCK, 0)),
        ScoringExample(_("The stock runs out, and two are tied"), Outcome((8, 8, 20), End.STOCK)),
    ]
    return {
        "rules": Rules(),
        "examples": examples,
        "scarne": format_html(SOURCE_MARK, _("Source: Scarne’s account"), "†"),
        "ours": format_html(SOURCE_MARK, _("Source: our own choice"), "‡"),
    }
