import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.errors import RummyError
from games.engine.json_lines import read_objects
from games.engine.record import IllegalRecordedMove, replay
from games.engine.record_json import record_from_json
from games.management.files import read_input


class Command(BaseCommand):
    help = "Check match records against the rules, and print a line of scores for each."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="one record, or one record a line; - is standard input")
        parser.add_argument("--places", action="store_true", help="add each seat's place")

    def handle(self, *args: Any, file: str, places: bool, **options: Any) -> None:
        refused = 0
        for data in read_objects(read_input(file)):
            line = verdict(data, places)
            refused += "error" in line
            self.stdout.write(json.dumps(line))
        if refused:
            raise CommandError(f"Records refused: {refused}.")


def verdict(data: object, with_places: bool) -> dict[str, Any]:
    try:
        if isinstance(data, RummyError):
            raise data
        result = replay(record_from_json(data))
    except IllegalRecordedMove as error:
        where = {"round": error.round, "move": error.move}
        return {"error": error.code, **where, "message": str(error)}
    except RummyError as error:
        return {"error": error.code, "message": str(error)}
    line = {"points": result.points, "totals": result.totals, "winners": result.winners}
    return {**line, "places": result.places} if with_places else line
