"""Command-line options that `solve` and `arena` share."""

import json
from argparse import ArgumentParser, ArgumentTypeError

from games.bots.problem import rules_from_json
from games.engine.errors import RummyError
from games.engine.rules import Rules


def add_rules_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        type=_rules,
        default=Rules(),
        metavar="JSON",
        help='house rules that differ from the defaults, such as \'{"jokers": "free"}\'',
    )


def _rules(text: str) -> Rules:
    try:
        return rules_from_json(json.loads(text), Rules())
    except RummyError as error:
        raise ArgumentTypeError(str(error)) from error
    except (ValueError, RecursionError) as error:
        raise ArgumentTypeError("not readable JSON; write it like '{\"target\": 75}'") from error
