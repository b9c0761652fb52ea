"""Putting what was read into a league, and taking it out again."""
