from django.contrib.auth.backends import BaseBackend


class LeagueBackend(BaseBackend):
    """Who may do what in a league."""
