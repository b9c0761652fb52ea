"""The real settings, and an app that puts faults into the server."""

from rummy_site.settings import *  # noqa: F403
from rummy_site.settings import INSTALLED_APPS

INSTALLED_APPS.append("tests.faults.sabotage.Sabotage")
