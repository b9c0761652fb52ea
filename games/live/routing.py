from .consumers import TableConsumer

socket_patterns = [
    TableConsumer.at("ws/play/<slug:slug>/", tv=False),
    TableConsumer.at("ws/play/<slug:slug>/tv/", tv=True),
]
