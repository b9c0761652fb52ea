"""A programmer's own bot in the arena: `module:function`, from the current folder."""

import importlib
import json
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from games.engine.errors import RummyError
from games.engine.moves import Move, apply
from games.engine.notation import parse_move
from games.engine.state import State
from games.engine.view import SeatView
from games.engine.view_json import view_to_json


class BotFailed(Exception):
    """Its message is all that the bot's author is shown."""


def is_own(bot: str) -> bool:
    return ":" in bot


@cache
def load(bot: str) -> Callable[[dict[str, Any]], object]:
    module, _, name = bot.partition(":")
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    with _running(f"Cannot load {bot} from {folder}:"):
        function: object = getattr(importlib.import_module(module.removesuffix(".py")), name)
    if not callable(function):
        raise BotFailed(f"{bot} is not a function.")
    return function


def own_move(bot: str, state: State, view: SeatView) -> Move:
    """The bot's move, which is legal in `state`. The bot sees only `view`."""
    function, seen = load(bot), f"\nIts view was {json.dumps(view_to_json(view))}"
    with _running(f"{bot} raised", seen):
        text = function(view_to_json(view))
    if not isinstance(text, str):
        raise BotFailed(f"{bot} returned {text!r:.80}, and not a move such as 'draw'.{seen}")
    try:
        apply(state, move := parse_move(text))
    except RummyError as error:
        raise BotFailed(f"{bot} made an illegal move, {text!r:.500}: {error}{seen}") from error
    return move


@contextmanager
def _running(before: str, after: str = "") -> Iterator[None]:
    """Around the bot's own code. What it prints stays out of the arena's result."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [
            f" ({Path(frame.filename).name}, line {frame.lineno})"
            for frame in frames
            if frame.filename != __file__ and Path(frame.filename).parent == Path.cwd()
        ]
        where = "".join(theirs[-1:])
        raise BotFailed(f"{before} {type(error).__name__}: {error}{where}{after}") from error
