"""Bytes to sheets of cells."""
