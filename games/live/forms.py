from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.web.forms import NameField
from games.web.text import digits

from .models import DAY, Table
from .tables import Options

CLOCKS = (0, 30, 60, 120, 300, DAY, 3 * DAY, 7 * DAY)


def clock_label(seconds: int) -> str:
    if not seconds:
        return str(_("No clock"))
    if seconds >= DAY:
        count = seconds // DAY
        label = ngettext("%(count)s day a turn", "%(count)s days a turn", count)
    elif seconds % 60 == 0:
        count = seconds // 60
        label = ngettext("%(count)s minute a turn", "%(count)s minutes a turn", count)
    else:
        count = seconds
        label = ngettext("%(count)s second a turn", "%(count)s seconds a turn", count)
    return label % {"count": digits(count)}


class SetUpForm(forms.Form):
    """What the host can still change in the lobby."""

    size = forms.TypedChoiceField(
        label=_("Seats"),
        choices=lambda: [(size, digits(size)) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)],
        coerce=int,
        initial=MIN_PLAYERS,
        widget=forms.RadioSelect,
    )
    turn_seconds = forms.TypedChoiceField(
        label=_("Clock"),
        choices=lambda: [(seconds, clock_label(seconds)) for seconds in CLOCKS],
        coerce=int,
        required=False,
    )
    hints = forms.BooleanField(
        label=_("Allow hints"), help_text=_("Everyone sees who asks for one."), required=False
    )
    light_up = forms.BooleanField(
        label=_("Light up the places where a card fits"), required=False, initial=True
    )

    @classmethod
    def of(cls, table: Table) -> "SetUpForm":
        form = cls(initial={name: getattr(table, name) for name in cls.base_fields})
        if table.among_strangers:
            clock = cast(forms.ChoiceField, form.fields["turn_seconds"])
            clock.choices = [(seconds, clock_label(seconds)) for seconds in CLOCKS if seconds]
        return form

    @property
    def clock(self) -> str:
        return clock_label(self.initial.get("turn_seconds", 0))

    @property
    def options(self) -> Options:
        chosen = self.cleaned_data
        return Options(chosen["turn_seconds"] or 0, chosen["hints"], chosen["light_up"])


class NewTableForm(SetUpForm):
    def __init__(self, *args: Any, asks_name: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if asks_name:
            self.fields["name"] = NameField()
