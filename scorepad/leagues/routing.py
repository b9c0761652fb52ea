from .consumers import LeagueConsumer

socket_patterns = [LeagueConsumer.at("ws/leagues/<slug:slug>/")]
