"""A change from a device's outbox that is no round: an ending, undo, the players or a result."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Match
from games.web.refusals import Refused
from scorepad.pad import corrections, matches, seating, undo
from scorepad.pad.roster import roster_of
from scorepad.pad.writing import writing

from .corrections import PlayersForm, ResultForm
from .round import LARGEST_ID, QueuedForm

ENDINGS = {"finish": matches.finish_early, "stop": matches.stop, "resume": matches.resume}
STEPS = {"undo": undo.undo, "redo": undo.redo}
ACTIONS = (*ENDINGS, *STEPS, "players", "result")


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The form's values, or a refusal with its first error: there is no page to show it on."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    problem = str(errors[0])
    if name in form.fields and form.fields[name].label:
        raise Refused(_("%(name)s: %(problem)s") % {"name": form[name].label, "problem": problem})
    raise Refused(problem)


class ChangeForm(QueuedForm):
    action = forms.ChoiceField(choices=[(action, action) for action in ACTIONS])
    # The change to undo or redo.
    change = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)

    def save(self, user: User, match: Match) -> None:
        """A repeat changes nothing."""
        with writing(user, match):
            data = cleaned(self)
            if match.changes.filter(command_id=data["id"]).exists():
                return
            newest = match.changes.values_list("pk", flat=True).first() or 0
            self._carry_out(data["action"], user, match)
            match.changes.filter(pk__gt=newest).update(command_id=data["id"], made_at=data["at"])

    def _carry_out(self, action: str, user: User, match: Match) -> None:
        seats = list(match.seats.select_related("player__merged_into"))
        if action in ENDINGS:
            ENDINGS[action](user, match)
        elif action in STEPS:
            STEPS[action](user, match, self.cleaned_data["change"], self.cleaned_data["at"])
        elif action == "result":
            result = ResultForm(self.data, seats, has_rounds=False)
            cleaned(result)
            corrections.enter_result(user, match, result.given("total"), result.given("place"))
        else:
            # Only what the device changed is sent, so that others' changes to the rest stay.
            roster, data = roster_of(match), QueryDict(mutable=True)
            for seat in seats:
                data[f"seat_{seat.pk}"] = seat.name if roster is None else str(seat.player_id)
            data.update(self.data)
            players = PlayersForm(data, seats, roster)
            cleaned(players)
            seating.reseat(user, match, players.order())
