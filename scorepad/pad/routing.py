from .consumers import SheetConsumer, TvConsumer

socket_patterns = [
    SheetConsumer.at("ws/pad/<slug:slug>/"),
    TvConsumer.at("ws/pad/<slug:slug>/tv/"),
]
