"""Speed and strength, measured. `python -m benchmarks [NAME ...]` prints the table."""
