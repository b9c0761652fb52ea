"""Fields that several of the league's forms use."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.web.text import isolate, tidy

from ..models import League, Member, TieBreak

if TYPE_CHECKING:
    MemberChoice = forms.ModelChoiceField[Member]
    MemberChoices = forms.ModelMultipleChoiceField[Member]
else:
    MemberChoice, MemberChoices = forms.ModelChoiceField, forms.ModelMultipleChoiceField

MOST_NAMES = 200
ID_DIGITS = 18


class NamesField(forms.CharField):
    """Several names, with commas or line ends between."""

    def __init__(self, **options: Any) -> None:
        options.setdefault(
            "help_text", _("One name a line, or with commas between. Nobody needs an account.")
        )
        super().__init__(
            widget=forms.Textarea({"rows": 2, "dir": "auto", "autocapitalize": "words"}), **options
        )

    def clean(self, value: Any) -> list[str]:
        lines = super().clean(value).replace(",", "\n").replace("،", "\n").splitlines()
        names = [name for name in map(tidy, lines) if name]
        if len(names) > MOST_NAMES:
            raise forms.ValidationError(_("That is too many names at once. Add them in parts."))
        if self.required and not names:
            raise forms.ValidationError(self.error_messages["required"])
        return names


class PersonChoice(MemberChoice):
    def label_from_instance(self, obj: Member) -> str:
        return _("%(name)s (retired)") % {"name": isolate(obj.name)} if obj.retired else obj.name


class InOrder(forms.SelectMultiple):
    """As many lists as there are choices, all under one name."""

    template_name = "leagues/in_order.html"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        chosen, choices = list(value or ()), list(self.choices)
        turns = (chosen + [""] * len(choices))[: len(choices)]
        return {"name": name, "turns": turns, "choices": choices}


class TieBreaksField(forms.MultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Break ties by"),
            help_text=_("In this order. Players who are still tied get the same place."),
            choices=TieBreak.choices,
            required=False,
            widget=InOrder,
        )

    def to_python(self, value: Any) -> list[str]:
        """One that is chosen twice has had its say the first time."""
        return [name for name in dict.fromkeys(super().to_python(value) or ()) if name]


class TickedMembers(MemberChoices):
    def clean(self, value: Any) -> Any:
        # Django would search for any number, even one too large for the database.
        if any(len(str(pk)) > ID_DIGITS for pk in value or ()):
            raise forms.ValidationError(_("Someone you ticked is not in this league."))
        return super().clean(value)


def ticked_members(league: League, **options: Any) -> MemberChoices:
    return TickedMembers(
        league.members.active(), widget=forms.CheckboxSelectMultiple, required=False, **options
    )
