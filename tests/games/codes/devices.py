"""A browser that shows codes and types them."""

import re
from datetime import timedelta

from django.db.models import F
from django.test import Client

from tests.support.pages import OpenForm

WRONG = "That code is wrong, or too old."


class Device(Client):
    def __init__(self, user=None, address="192.0.2.1", agent=""):
        super().__init__(REMOTE_ADDR=address, HTTP_USER_AGENT=agent)
        if user:
            self.force_login(user)

    @property
    def user(self):
        return self.get("/code/").wsgi_request.user

    def ticket_on(self, path):
        return re.search(r'<short-code [^>]*data-ticket="(.*?)"', self.get(path).text)[1]

    def shown_for(self, ticket):
        return self.post("/code/current/", {"ticket": ticket}).json()

    def code_on(self, path):
        return self.shown_for(self.ticket_on(path))["code"]

    def type(self, code):
        return OpenForm(self, "/code/", "code").send(code=code)


def grow_older(model, **time):
    model.objects.update(expires_at=F("expires_at") - timedelta(**time))
