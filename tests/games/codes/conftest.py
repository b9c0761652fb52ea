from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The limits' clock, which stands still until a test adds to `clock.seconds`."""
    clock = SimpleNamespace(seconds=0, time=lambda: clock.seconds)
    monkeypatch.setattr("games.web.limits.time", clock)
    return clock
