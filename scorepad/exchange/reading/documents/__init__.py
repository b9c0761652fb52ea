"""JSON files to matches."""
