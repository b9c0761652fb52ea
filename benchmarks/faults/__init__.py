"""Real matches over real sockets, while servers, services and connections fail."""
