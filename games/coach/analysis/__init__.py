"""What the coach works out. It runs in worker processes, so nothing here may import Django."""
