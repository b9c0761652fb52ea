from django.urls import path

from .consumers import TableConsumer

socket_patterns = [
    path("ws/play/<slug:slug>/", TableConsumer.as_asgi(), {"tv": False}),
    path("ws/play/<slug:slug>/tv/", TableConsumer.as_asgi(), {"tv": True}),
]
