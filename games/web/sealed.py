"""Keeping templates out of the rows that hold hidden cards.

Any match, seat or user leads to those rows by its relations, so the rows themselves are closed.
"""

from typing import NoReturn


class NotForTemplates(Exception):
    # Django then treats the variable as one that does not exist.
    silent_variable_failure = True


class Sealed:
    """A template can tell that such an object exists, but can read nothing of it."""

    def __getitem__(self, name: str) -> NoReturn:
        # For `row.name`, a template tries `row["name"]` before the attribute.
        raise NotForTemplates(name)
