"""The best play in a position, for a program or for a person."""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots.eager import hand_after
from games.bots.problem import Problem, problem_from_json, read_problem
from games.bots.solver import best_play
from games.engine.cards import hand_value
from games.engine.changes import keep_places, what_changed
from games.engine.errors import RummyError
from games.engine.json_lines import read_objects
from games.engine.notation import format_cards, format_table
from games.engine.rules import Rules
from games.management.files import read_input
from games.management.options import add_rules_option


class Command(BaseCommand):
    help = "Find the play that leaves the least value in hand."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            metavar="FILE",
            help='a {"table": …, "hand": …} on each line; - is standard input',
        )
        parser.add_argument("--table", help='the melds, such as "8H 9H JK=10H / 5C 5D 5S"')
        parser.add_argument("--hand", help='the cards in hand, such as "7H 5H JK"')
        add_rules_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        file, table, hand, rules = (options[name] for name in ("file", "table", "hand", "rules"))
        if file is not None and table is None and hand is None:
            self.solve_file(file, rules)
        elif file is None and hand is not None:
            try:
                self.explain(read_problem(table or "", hand, rules))
            except RummyError as error:
                raise CommandError(error) from error
        else:
            raise CommandError("Give either a FILE, or --hand and (unless it is empty) --table.")

    def solve_file(self, name: str, rules: Rules) -> None:
        refusals = []
        for number, data in enumerate(read_objects(read_input(name)), start=1):
            try:
                if isinstance(data, RummyError):
                    raise data
                answer = _answer(problem_from_json(data, rules))
            except RummyError as error:
                answer = {"error": error.code, "message": str(error)}
                refusals.append(f"Position {number}: {error}")
            self.stdout.write(json.dumps(answer))
        if refusals:
            raise CommandError("\n".join(refusals))

    def explain(self, problem: Problem) -> None:
        before, hand, rules = problem
        after = best_play(before, hand, rules)
        if after is None:
            self.stdout.write(f"There is no play. The hand is worth {hand_value(hand)}.")
            return
        added, moved = what_changed(before, after)
        self.stdout.write(f"Play {format_cards(added)}.")
        if moved:
            self.stdout.write(f"Move {format_cards(moved)}.")
        self.stdout.write("The table becomes:")
        for meld in keep_places(before, after):
            self.stdout.write(f"{'   ' if meld in before else '  *'} {format_cards(meld)}")
        self.stdout.write("(* is new or changed)")
        if left := hand_after(before, hand, after):
            knock = " That is low enough to knock." if hand_value(left) <= rules.knock_limit else ""
            self.stdout.write(
                f"Left in hand: {format_cards(left)}, worth {hand_value(left)}.{knock}"
            )
        else:
            self.stdout.write("Nothing is left in hand: this goes out.")


def _answer(problem: Problem) -> dict[str, str | None]:
    table, hand, rules = problem
    after = best_play(table, hand, rules)
    if after is None:
        return {"table": None, "hand": format_cards(hand)}
    return {"table": format_table(after), "hand": format_cards(hand_after(table, hand, after))}
