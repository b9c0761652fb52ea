"""The HTTP API, which docs/programs.md describes. It speaks English only."""

PREFIX = "/api/"
