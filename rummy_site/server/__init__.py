"""Running the server: what `start` does before, while and beside serving."""
