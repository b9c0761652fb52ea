from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from games.accounts.models import User
from games.engine.rules import ALLOWED, PRESETS
from games.models import Match
from games.web.rules_form import RULE_WORDING, TARGET_RULES
from scorepad.pad import recent

register = template.Library()


@register.simple_tag
def unfinished_pads(user: User, most: int) -> list[Match]:
    return list(recent.unfinished_pads(user)[:most]) if user.is_authenticated else []


@register.simple_tag
def rule_book() -> SafeString:
    """The presets, and each house rule's values and words, for a page that has no server."""
    rules = {
        name: {
            "label": wording.label,
            "choices": [[value, words] for value, words in (wording.choices or {}).items()],
            "low": ALLOWED[name][0],
            "high": ALLOWED[name][-1],
        }
        for name, wording in RULE_WORDING.items()
    }
    presets = {name: preset.as_dict() for name, preset in PRESETS.items()}
    return json_script(
        {"rules": rules, "presets": presets, "targetRules": TARGET_RULES}, "rule-book"
    )
