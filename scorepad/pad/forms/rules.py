"""House rules as a pad offers them: it sees no cards, so only some of them change a score."""

from typing import Any

from django import forms

from games.web.rules_form import RulesForm

RULES_OF_PLAY = ("hand_size", "draws", "must_play", "jokers")
PRESETS_OF_PLAY = ("scarne",)


class PadRulesForm(RulesForm):
    def preset_options(self) -> list[tuple[Any, Any]]:
        return [
            (option, note)
            for option, note in super().preset_options()
            if option.data["selected"] or option.data["value"] not in PRESETS_OF_PLAY
        ]

    def rule_fields(self) -> list[forms.BoundField]:
        return [field for field in super().rule_fields() if field.name not in RULES_OF_PLAY]

    def play_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in RULES_OF_PLAY]

    def has_play_errors(self) -> bool:
        return any(field.errors for field in self.play_fields())
