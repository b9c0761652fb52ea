"""The names and the date of a new pad."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.web.forms import NameField
from games.web.text import digits, name_key

from .fields import PlayedOnField


def name_field(number: int, **options: Any) -> NameField:
    field = NameField(label=_("Player %(number)s") % {"number": digits(number)}, **options)
    field.widget.attrs.update(autocomplete="off", autocapitalize="words", enterkeyhint="next")
    return field


def refuse_twins(form: forms.Form, names: dict[str, str]) -> None:
    """Put an error on each field that repeats an earlier name."""
    seen = set()
    for field, name in names.items():
        if name_key(name) in seen:
            form.add_error(field, _("Two players have this name. Add an initial to one."))
        seen.add(name_key(name))


class StartForm(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for number in range(1, MAX_PLAYERS + 1):
            self.fields[f"player_{number}"] = name_field(number, required=False)
        self.fields["played_on"] = PlayedOnField()

    def name_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("player_")]

    def clean(self) -> None:
        typed = {field.name: self.cleaned_data.get(field.name) for field in self.name_fields()}
        names = {field: name for field, name in typed.items() if name}
        if len(names) < MIN_PLAYERS and None not in typed.values():
            first_empty = next(field for field in typed if field not in names)
            self.add_error(first_empty, _("A match needs at least two names."))
        refuse_twins(self, names)
        self.names = list(names.values())
