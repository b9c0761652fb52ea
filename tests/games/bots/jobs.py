"""Jobs for workers to run. They live apart from the tests, which import pytest and Django."""

import os
import sys
import time

import games.bots.strategies  # noqa: F401  (So that `describe` lists what a bot needs.)


def describe():
    return os.getpid(), os.nice(0), set(sys.modules)


def die(*args):
    os._exit(1)


def never_finish(*args):
    time.sleep(120)


def announce_and_hang(path):
    path.touch()
    never_finish()


def wait_for(path):
    while not path.exists():
        time.sleep(0.01)
