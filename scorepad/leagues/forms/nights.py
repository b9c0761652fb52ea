"""Forms that set up a competition, and that change one."""

import datetime
from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.models import Match
from games.web.forms import DayField, NameField, WholeNumberField
from games.web.rules_form import RULE_WORDING, LengthForm
from games.web.text import ascii_digits, digits

from ..models import League, Member, Night
from ..models.league import NAME_LENGTH
from ..nights.checks import MOST_PEOPLE
from ..nights.upcoming import MOST_WEEKS, usual_night
from ..people.members import member_named, set_retired
from ..seasons import current_season
from .fields import MemberChoice, NamesField, ticked_members

PLACE_TIES = RULE_WORDING["place_ties"]
WEEK = datetime.timedelta(weeks=1)
MOST_GAMES_IN_A_ROW, MOST_FIXTURES = 20, 60


class NightForm(forms.Form):
    """Who is here and how they play, at the start of a night and between its games."""

    # The fields that are saved under their own names.
    CHOICES = ("name", "kind", "method", "table_size", "games", "cut", "place_ties")
    PRESENT = gettext_lazy("Who is here?")
    PROPOSED: ClassVar[dict[str, Any]] = {}

    newcomers = NamesField(
        label=gettext_lazy("Anyone new?"),
        help_text=gettext_lazy("They become members. One name a line, or with commas between."),
        required=False,
    )
    kind = forms.ChoiceField(
        label=gettext_lazy("How do you play?"),
        choices=Match.Kind.choices[::-1],
        widget=forms.RadioSelect,
    )
    method = forms.ChoiceField(
        label=gettext_lazy("Seating"), choices=Night.Method.choices, widget=forms.RadioSelect
    )
    table_size = forms.TypedChoiceField(
        label=gettext_lazy("At most at one table"),
        choices=lambda: [(size, digits(size)) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)],
        coerce=int,
        widget=forms.RadioSelect,
    )
    games = WholeNumberField(
        label=gettext_lazy("Number of games"),
        help_text=gettext_lazy(
            "If you know it, all are seated at once, and fewer people meet twice."
        ),
        required=False,
        min_value=1,
        max_value=MOST_GAMES_IN_A_ROW,
    )
    place_ties = forms.ChoiceField(
        label=PLACE_TIES.label,
        choices=list((PLACE_TIES.choices or {}).items()),
        widget=forms.RadioSelect,
        required=False,
    )
    friendly = forms.BooleanField(
        label=gettext_lazy("Leave these matches out of the league’s standings"), required=False
    )

    def __init__(self, data: Any, league: League, night: Night | None = None) -> None:
        model = night or usual_night(league)
        initial = {name: getattr(model, name) for name in self.CHOICES}
        initial |= {"place_ties": model.rules.place_ties, "friendly": not model.counts}
        super().__init__(data, initial=initial if night else initial | self.PROPOSED)
        self.league = league
        self.length = LengthForm(data, league.rules_lasting(model.rounds))
        self.fields["present"] = ticked_members(
            league, label=self.PRESENT, initial=list(night.present.active()) if night else []
        )

    def is_valid(self) -> bool:
        return super().is_valid() and self.length.is_valid()

    def choices(self) -> dict[str, Any]:
        rounds, data = self.length.rules.rounds, self.cleaned_data
        return {name: data[name] for name in self.CHOICES if name in data} | {
            "rounds": None if rounds == self.league.rules.rounds else rounds,
            "counts": not data["friendly"],
        }

    def people(self) -> set[Member]:
        """Everyone ticked, and the newcomers, who are added to the league."""
        names = self.cleaned_data.get("newcomers", ())
        newcomers = [member_named(self.league, name) for name in names]
        for member in newcomers:
            if member.retired:
                set_retired(member, False, None)
        return {*self.cleaned_data["present"], *newcomers}


class ChampionshipForm(NightForm):
    PRESENT = gettext_lazy("Who takes part?")
    PROPOSED: ClassVar[dict[str, Any]] = {"games": 3, "cut": 8, "place_ties": "cards_left"}

    name = NameField(label=gettext_lazy("Name"), max_length=NAME_LENGTH)
    games = WholeNumberField(
        label=gettext_lazy("Qualifying games"), min_value=1, max_value=MOST_GAMES_IN_A_ROW
    )
    cut = WholeNumberField(
        label=gettext_lazy("How many go through?"),
        help_text=gettext_lazy(
            "If they fit at one table, they play the final. More play semi-finals first."
        ),
        min_value=MIN_PLAYERS,
        max_value=MOST_PEOPLE,
    )

    def __init__(self, data: Any, league: League, night: Night | None = None) -> None:
        super().__init__(data, league, night)
        started = list(night.sittings.filter(started=True)) if night else []
        self.games_played = len(started)
        if any(sitting.stage for sitting in started):
            for name in ("newcomers", "method", "table_size", "games", "cut"):
                del self.fields[name]

    def clean_games(self) -> int:
        games: int = self.cleaned_data["games"]
        if games < self.games_played:
            raise forms.ValidationError(
                _("Game %(number)s has started already.") % {"number": digits(self.games_played)}
            )
        return games


class FixturesForm(NightForm):
    PRESENT = ChampionshipForm.PRESENT
    PROPOSED: ClassVar[dict[str, Any]] = {"games": None, "place_ties": "cards_left"}

    name = NameField(label=gettext_lazy("Name"), max_length=NAME_LENGTH)
    games = WholeNumberField(
        label=gettext_lazy("Games for each player"),
        help_text=gettext_lazy("Leave it empty for as many as it takes to meet everyone."),
        required=False,
        min_value=1,
        max_value=MOST_FIXTURES,
    )
    first_due = DayField(label=gettext_lazy("Play the first game by"))
    last_due = DayField(label=gettext_lazy("Play the last game by"))

    def __init__(self, data: Any, league: League, night: Night | None = None) -> None:
        super().__init__(data, league, night)
        del self.fields["method"], self.fields["newcomers"]
        if night:
            for name in ("table_size", "games", "first_due", "last_due"):
                del self.fields[name]
            return
        first, season = league.today() + WEEK, current_season(league)
        self.initial.update(first_due=first, last_due=first + 12 * WEEK)
        if season and not season.closed and season.last_day > first:
            self.initial.update(name=season.name, last_due=season.last_day)


FORMS: dict[str, type[NightForm]] = {
    Night.Format.NIGHT: NightForm,
    Night.Format.CHAMPIONSHIP: ChampionshipForm,
    Night.Format.FIXTURES: FixturesForm,
}


class HourField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")

    def prepare_value(self, value: Any) -> Any:
        return f"{value:%H:%M}" if isinstance(value, datetime.time) else value

    def to_python(self, value: Any) -> datetime.time | None:
        return super().to_python(ascii_digits(value) if isinstance(value, str) else value)


class PlanForm(forms.Form):
    """When a club night is to be."""

    day = DayField(label=gettext_lazy("Date"))
    starts_at = HourField(label=gettext_lazy("Starts at"), required=False)
    weeks = WholeNumberField(
        label=gettext_lazy("For how many weeks?"),
        help_text=gettext_lazy("With more than one, it repeats on the same day of each week."),
        initial=1,
        min_value=1,
        max_value=MOST_WEEKS,
    )
    name = NameField(
        label=gettext_lazy("Name"),
        help_text=gettext_lazy("Leave it empty for “Club night”."),
        max_length=NAME_LENGTH,
        required=False,
    )

    def __init__(self, data: Any, league: League, night: Night | None = None) -> None:
        super().__init__(data)
        self.fields["starts_at"].help_text = _("By the league’s time zone, %(zone)s.") % {
            "zone": league.time_zone.replace("_", " ")
        }
        if night:
            del self.fields["weeks"]
            self.initial = {name: getattr(night, name) for name in self.fields}


class DueForm(forms.Form):
    due = DayField(label=gettext_lazy("Play by"))


class SubstituteForm(forms.Form):
    for_good = forms.BooleanField(label=gettext_lazy("In their later games too"), required=False)

    def __init__(self, data: Any, league: League, seated: Sequence[Member]) -> None:
        super().__init__(data)
        ids, nobody = [member.pk for member in seated], _("Choose a member")
        self.fields["leaving"] = MemberChoice(
            league.members.people().filter(pk__in=ids),
            label=_("Who cannot play?"),
            empty_label=nobody,
        )
        self.fields["coming"] = MemberChoice(
            league.members.active().exclude(pk__in=ids),
            label=_("Who plays instead?"),
            help_text=_("The result is their own. Someone from another table changes places."),
            empty_label=nobody,
        )
        self.order_fields(["leaving", "coming"])
