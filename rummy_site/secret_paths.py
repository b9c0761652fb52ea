"""Addresses that are themselves a secret: links to a seat or a right, feeds, password resets."""

import logging
import re

# %2F: such an address may also stand, encoded, in the query of another.
SECRET = re.compile(r"((?:/|%2F)(?:j|feed|reset)(?:/|%2F))[\w%/-]+", re.IGNORECASE)


def is_secret(path: str) -> bool:
    return SECRET.search(path) is not None


class RedactingFormatter(logging.Formatter):
    """Works on the finished line, so that tracebacks are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub(r"\1[secret]", super().format(record))
