from .consumers import TableConsumer
from .finding.consumers import ListConsumer

socket_patterns = [
    ListConsumer.at("ws/play/"),
    TableConsumer.at("ws/play/<slug:slug>/", tv=False),
    TableConsumer.at("ws/play/<slug:slug>/tv/", tv=True),
]
