import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.bots.problem import MAX_TEXT, Problem, read_problem
from games.engine.errors import RummyError
from games.engine.rules import Rules
from games.web.refusals import explain
from games.web.rules_form import RULE_WORDING
from games.web.text import ascii_digits, tidy

_BETWEEN_MELDS = re.compile(r"[/\n]")
_COMMAS = str.maketrans(",،", "  ")
_NOTATION = {"dir": "ltr", "autocapitalize": "characters", "spellcheck": "false", "rows": 2}


class AttemptForm(forms.Form):
    """What the board sends. Without a move, it asks for a hint."""

    move = forms.CharField(max_length=MAX_TEXT, required=False)
    version = forms.IntegerField(min_value=0)


class SolverForm(forms.Form):
    """After validation the position is in `problem`."""

    # The page hides the typed fields behind the cards, where a browser's own warning is not seen.
    use_required_attribute = False

    table = forms.CharField(
        label=_("Melds on the table"),
        required=False,
        max_length=MAX_TEXT,
        widget=forms.Textarea({**_NOTATION, "placeholder": "8H 9H JK=10H / 5C 5D 5S"}),
        help_text=_("Put / or a new line between melds. JK=10H is a joker that stands for 10H."),
    )
    hand = forms.CharField(
        label=_("Cards in the hand"),
        max_length=MAX_TEXT,
        widget=forms.Textarea({**_NOTATION, "placeholder": "AS 10H QC JK"}),
        help_text=_("C is clubs, D diamonds, H hearts and S spades. JK is a joker."),
        error_messages={"required": _("Enter at least one card for the hand.")},
    )
    jokers = forms.ChoiceField(
        label=RULE_WORDING["jokers"].label,
        choices=list((RULE_WORDING["jokers"].choices or {}).items()),
        widget=forms.RadioSelect,
    )
    problem: Problem

    def clean_table(self) -> str:
        melds = map(_cards_text, _BETWEEN_MELDS.split(self.cleaned_data["table"]))
        text = " / ".join(filter(None, melds))
        _read(text, "", Rules())
        return text

    def clean_hand(self) -> str:
        text = _cards_text(self.cleaned_data["hand"])
        if not text:
            raise forms.ValidationError(self.fields["hand"].error_messages["required"])
        _read("", text, Rules())
        return text

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            self.problem = _read(data["table"], data["hand"], Rules(jokers=data["jokers"]))
        return data


def _cards_text(typed: str) -> str:
    return re.sub(" ?= ?", "=", tidy(ascii_digits(typed).translate(_COMMAS)))


def _read(table: str, hand: str, rules: Rules) -> Problem:
    try:
        return read_problem(table, hand, rules)
    except RummyError as error:
        raise forms.ValidationError(explain(error)) from error
