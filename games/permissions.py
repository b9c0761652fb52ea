from django.contrib.auth.backends import BaseBackend


class MatchBackend(BaseBackend):
    """Who may do what with a match."""
