from django.urls import path

from .consumers import SheetConsumer, TvConsumer

socket_patterns = [
    path("ws/pad/<slug:slug>/", SheetConsumer.as_asgi()),
    path("ws/pad/<slug:slug>/tv/", TvConsumer.as_asgi()),
]
