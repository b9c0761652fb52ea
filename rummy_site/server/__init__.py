"""Running the server: what `start` does before, while and beside serving."""

GC_THRESHOLDS = (20_000, 20, 50)
