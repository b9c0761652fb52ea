import sys
from contextlib import suppress


def cap_memory(megabytes: int) -> None:
    """Make this process fail, and not the machine, when it asks for more. Linux enforces it."""
    if sys.platform != "win32":
        import resource

        # A stricter cap may be in force already.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
