"""Programs that some tests need, and that .ci/run installs."""

import os
import shutil

import pytest


def needed(*names):
    """The path of the first that is installed. With none the test is skipped, but fails in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"needs {names[0]}")
