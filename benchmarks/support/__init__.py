"""A real server, and real tables that play against it over sockets."""
