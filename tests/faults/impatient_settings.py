"""The real settings, but for how long SQLite waits for its lock."""

from rummy_site.settings import *  # noqa: F403
from rummy_site.settings import DATABASES

DATABASES["default"]["OPTIONS"]["timeout"] = 0.3
