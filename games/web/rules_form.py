"""The one form for house rules. The engine says what is allowed; this gives the words."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.engine.rules import ALLOWED, PRESETS, Rules, RuleValue

from .edits import SHOWN, rebase
from .forms import WholeNumberField
from .text import digits

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Wording(NamedTuple):
    label: "StrOrPromise"
    choices: "dict[RuleValue, StrOrPromise] | None" = None


RULE_WORDING = {
    "rounds": Wording(_("Rounds in the match")),
    "target": Wording(_("Points to end the match")),
    "knock_limit": Wording(_("Highest hand that may knock")),
    "hand_size": Wording(_("Cards dealt")),
    "draws": Wording(_("Draws in a turn")),
    "out_bonus": Wording(_("Bonus for going out")),
    "undercut_bonus": Wording(_("Bonus for an undercut")),
    "game_bonus": Wording(_("Bonus for reaching the target")),
    "round_bonus": Wording(_("Bonus for each round won")),
    "must_play": Wording(
        _("Before the last draw"),
        {True: _("You must play if you can"), False: _("Playing is optional")},
    ),
    "jokers": Wording(
        _("A joker on the table"),
        {"declared": _("Keeps its card until replaced"), "free": _("May change in any play")},
    ),
    "knock_tie": Wording(
        _("Tied with the knocker"),
        {"undercut": _("The other player undercuts"), "knocker": _("The knocker wins")},
    ),
    "place_ties": Wording(
        _("Equal final totals"),
        {"shared": _("Get the same place"), "cards_left": _("Less left in hand goes first")},
    ),
}
PRESET_WORDING = {
    "standard": (_("Standard"), _("The usual rules.")),
    "quick": (_("Quick"), _("To 75 points: about half as long.")),
    "brisk": (_("Brisk"), _("Knock with 25 or less, so holding cards back pays less.")),
    "scarne": (_("Scarne"), _("Playing is always optional.")),
}
CUSTOM = "custom"
# These play no part in a match of a set number of rounds.
TARGET_RULES = ("target", "game_bonus")
# By the number of rounds. A round is about twenty turns, and a match to 150 about ten rounds.
LENGTH_WORDING = {
    "1": (_("1 round"), _("About 5 min")),
    "3": (_("3 rounds"), _("About 15 min")),
    "5": (_("5 rounds"), _("About 30 min")),
    "0": (_("To 150"), _("About 1 hour")),
}


class RulesForm(forms.Form):
    """A length, and a preset or house rules one by one. Once valid, the choice is in `rules`."""

    template_name = "web/rules_form.html"
    # The rules that no preset decides.
    apart: tuple[str, ...] = ("rounds",)

    length = forms.ChoiceField(
        label=_("How long?"),
        required=False,
        choices=[
            *((key, words[0]) for key, words in LENGTH_WORDING.items()),
            (CUSTOM, _("Another number of rounds")),
        ],
        widget=forms.RadioSelect,
    )
    preset = forms.ChoiceField(
        label=_("Rules"),
        required=False,
        choices=[
            *((key, words[0]) for key, words in PRESET_WORDING.items()),
            (CUSTOM, _("Our own")),
        ],
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, rules: Rules | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.rules = rules or Rules()
        self.initial = {
            **_choices_for(self.rules, self.apart),
            **self.rules.as_dict(),
            **self.initial,
        }
        for name, wording in RULE_WORDING.items():
            self.fields[name] = _field(ALLOWED[name], wording)
        self.fields["rounds"].help_text = _("Up to 20. With 0, the match goes to the target.")

    def length_options(self) -> list[tuple[Any, "StrOrPromise"]]:
        notes: list[StrOrPromise] = [*(words[1] for words in LENGTH_WORDING.values()), ""]
        return list(zip(self["length"], notes, strict=True))

    def preset_options(self) -> list[tuple[Any, "StrOrPromise"]]:
        notes = [*(words[1] for words in PRESET_WORDING.values()), _("Set each rule yourself.")]
        return list(zip(self["preset"], notes, strict=True))

    def rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in RULE_WORDING if name not in self.apart]

    def fields_apart(self) -> list[forms.BoundField]:
        return [self[name] for name in self.apart if name != "rounds"]

    def rebase(self) -> None:
        """As `edits.rebase`, rule by rule: a preset stands for the value of each."""
        if SHOWN not in self.data or not isinstance(self.data, QueryDict):
            return
        self.data = self.data.copy()
        implied = _implied_by(self.data, self.apart)
        self.data.update({name: str(value) for name, value in implied.items()})
        self.data.update({"preset": CUSTOM, "length": CUSTOM})
        rebase(self, ignore=["preset", "length"])
        if self.is_valid():
            self.data.update(_choices_for(self.rules, self.apart))

    def clean(self) -> dict[str, Any]:
        chosen, implied = self.cleaned_data, _implied_by(self.cleaned_data, self.apart)
        # The boxes of these rules are hidden, so a mistake left in one must not block the form.
        for name in implied:
            self.errors.pop(name, None)
        given = {name: chosen[name] for name in RULE_WORDING if chosen.get(name) is not None}
        self.rules = replace(self.rules, **(given | implied))
        return chosen


class LengthForm(RulesForm):
    """The length alone, for a match whose other rules are given."""

    def __init__(self, data: QueryDict | None, rules: Rules) -> None:
        super().__init__(data, rules=rules)
        self.fields = {name: self.fields[name] for name in ("length", "rounds")}

    @property
    def other_target(self) -> tuple[str, str] | None:
        """What stands for “To 150” and its time, where the rules have another target."""
        hours = self.rules.target / Rules().target
        if hours == 1:
            return None
        if hours < 1.5:
            time = _("About %(count)s min") % {"count": digits(5 * round(12 * hours))}
        else:
            time = _("About %(count)s hours") % {"count": digits(round(hours))}
        return length_of(replace(self.rules, rounds=0)), time


def length_of(rules: Rules) -> str:
    if not rules.rounds:
        return _("To %(target)s") % {"target": digits(rules.target)}
    rounds = ngettext("%(count)s round", "%(count)s rounds", rules.rounds)
    return rounds % {"count": digits(rules.rounds)}


def preset_of(rules: Rules) -> str:
    at_any_length = replace(rules, rounds=0)
    return next((key for key, preset in PRESETS.items() if preset == at_any_length), CUSTOM)


def _choices_for(rules: Rules, apart: Collection[str]) -> dict[str, str]:
    length = str(rules.rounds)
    preset = preset_of(replace(rules, **{name: getattr(Rules(), name) for name in apart}))
    return {"preset": preset, "length": length if length in LENGTH_WORDING else CUSTOM}


def _implied_by(chosen: Mapping[str, Any], apart: Collection[str]) -> dict[str, Any]:
    """The rules that the preset and the length stand for."""
    preset, length = PRESETS.get(chosen.get("preset", "")), chosen.get("length", "")
    implied = preset.as_dict() if preset else {}
    implied = {name: value for name, value in implied.items() if name not in apart}
    return implied | {"rounds": int(length)} if length in LENGTH_WORDING else implied


def describe_rules(rules: Rules) -> list[tuple["StrOrPromise", "StrOrPromise"]]:
    """The label and value of each rule that differs from the standard game, and plays a part."""
    idle = TARGET_RULES if rules.rounds else ()
    changes = {name: value for name, value in rules.changes().items() if name not in idle}
    return [
        (wording.label, (wording.choices or {}).get(changes[name]) or digits(changes[name]))
        for name, wording in RULE_WORDING.items()
        if name in changes
    ]


def _field(allowed: range | tuple[RuleValue, ...], wording: Wording) -> forms.Field:
    if isinstance(allowed, range):
        low, high = allowed[0], allowed[-1]
        return WholeNumberField(
            label=wording.label,
            required=False,
            min_value=low,
            max_value=high,
            help_text=_("From %(low)s to %(high)s") % {"low": digits(low), "high": digits(high)},
        )
    values = {str(value): value for value in allowed}
    return forms.TypedChoiceField(
        label=wording.label,
        required=False,
        empty_value=None,
        choices=[(str(value), words) for value, words in (wording.choices or {}).items()],
        coerce=values.__getitem__,
    )
