from django.urls import path

from .consumers import LeagueConsumer

socket_patterns = [path("ws/leagues/<slug:slug>/", LeagueConsumer.as_asgi())]
