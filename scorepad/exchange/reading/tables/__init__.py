"""Sheets of cells to matches."""
