"""The sockets of the sheet and of the big screen."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Match
from games.permissions import WATCH
from games.web.consumers import Frame, LiveConsumer, Malformed, Message, field, go_to
from games.web.refusals import Refused

from .forms.queued import ENDINGS, STEPS
from .sheet import Sheet


class PadConsumer(LiveConsumer):
    model = Match
    permission = WATCH
    template_name: str

    def find(self, **route: Any) -> Match:
        return Match.objects.get(slug=route["slug"], kind=Match.Kind.PAPER).for_one_request()

    def draw(self, request: HttpRequest, subject: Match) -> Frame:
        context = Sheet(subject, self.user).context()
        return Frame(subject.version, render_to_string(self.template_name, context, request))


class TvConsumer(PadConsumer):
    template_name = "pad/tv.html#scores"

    def draw(self, request: HttpRequest, subject: Match) -> Frame:
        if rematch := Sheet(subject, self.user).rematch:
            return Frame(subject.version, go_to(reverse("pad:tv", args=[rematch.slug])))
        return super().draw(request, subject)


class SheetConsumer(PadConsumer):
    template_name = "pad/live.html"

    def act(self, action: str, message: Message) -> None:
        match = Match.objects.get(pk=self.subject_id)
        try:
            if action in ENDINGS:
                ENDINGS[action](self.user, match)
            elif action in STEPS:
                STEPS[action](self.user, match, field(message, "change", int))
            else:
                raise Malformed
        except PermissionDenied:
            raise Refused(_("You may watch this match, but not make that change.")) from None
