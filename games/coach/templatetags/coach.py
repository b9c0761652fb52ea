from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.engine.cards import Card
from games.web.templatetags.cards import card

from ..analysis.plays import Play

register = template.Library()


@register.simple_tag
def new_melds(play: Play) -> SafeString:
    """The melds that a play makes or changes, with the cards from the hand marked."""
    unmarked = list(play.added)

    def picture(one: Card) -> SafeString:
        if one not in unmarked:
            return card(one)
        unmarked.remove(one)
        return SafeString(card(one).replace('class="card"', 'class="card from-hand"'))

    # Of two equal cards the later one is marked, as wholly new melds come last.
    rows = [SafeString("".join(map(picture, meld))) for meld in reversed(play.new_melds)]
    melds = format_html_join("", '<span class="cards" dir="ltr">{}</span>', zip(reversed(rows)))
    return format_html('<div class="melds">{}</div>', melds)
