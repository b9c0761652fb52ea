"""Proposing a role for each column, and doubting it where the evidence is weak."""
