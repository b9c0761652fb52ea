from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine.cards import Card, Hand
from games.opponents import next_opponent
from games.web.templatetags.cards import card

from .. import progress
from ..analysis.plays import Play
from ..further import FURTHER

register = template.Library()
register.simple_tag(next_opponent)


@register.inclusion_tag("coach/further_lessons.html")
def further_lessons(request: HttpRequest) -> dict[str, Any]:
    """Each lesson with the step to go on with, or 0 once it is finished."""
    lessons = []
    for topic, lesson in FURTHER.items():
        step = progress.next_step(request, topic)
        lessons.append((topic, lesson, step if step <= len(lesson.drills) else 0))
    return {"lessons": lessons}


@register.simple_tag
def new_melds(play: Play, marked: Hand | None = None, mark: str = "from-hand") -> SafeString:
    """The melds that a play makes or changes. The cards from the hand are marked, or `marked`."""
    unmarked = list(play.added if marked is None else marked)

    def picture(one: Card) -> SafeString:
        same = one if one in unmarked else one.physical
        if same not in unmarked:
            return card(one)
        unmarked.remove(same)
        return SafeString(card(one).replace('class="card"', f'class="card {mark}"'))

    # Of two equal cards the later one is marked, as wholly new melds come last.
    rows = [SafeString("".join(map(picture, meld))) for meld in reversed(play.new_melds)]
    melds = format_html_join("", '<span class="cards" dir="ltr">{}</span>', zip(reversed(rows)))
    return format_html('<div class="melds">{}</div>', melds)
