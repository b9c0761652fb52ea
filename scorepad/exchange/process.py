"""The start of a process that `apart` makes. Django is not set up until `enter` has run."""

import pickle
from typing import Any

import django
from django.conf import settings
from django.utils import translation

from .memory import cap_memory

MEMORY_MB = 2048


def enter(database: str, language: str, job: bytes) -> Any:
    cap_memory(MEMORY_MB)
    settings.DATABASES["default"]["NAME"] = database
    django.setup()
    function, args = pickle.loads(job)
    with translation.override(language):
        return function(*args)
