import datetime
import re
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from games.web.refusals import Refused
from games.web.text import name_key, tidy
from scorepad.exchange.importing import jobs, restoring, saved_league, undoing
from scorepad.exchange.importing.decisions import Decisions
from scorepad.exchange.importing.mappings import remembered
from scorepad.exchange.importing.plan import Plan, digest_of, make_plan
from scorepad.exchange.importing.storing import Store
from scorepad.exchange.management import report
from scorepad.exchange.models import GIVEN_UP_AFTER, Import
from scorepad.exchange.reading import limits
from scorepad.exchange.reading.cells.dates import ORDERS
from scorepad.exchange.reading.read import check_size, read_file
from scorepad.exchange.reading.tables.columns import answers_to, no_such_column
from scorepad.exchange.reading.understood import JOINS, Reading, Role, Unreadable
from scorepad.leagues.models import League
from scorepad.leagues.organising import create_league, find_league

PROGRESS_SECONDS = 2


def listed(text: str) -> list[str]:
    return [name.strip() for name in text.replace("،", ",").split(",") if name.strip()]


def iso_day(text: str) -> str:
    return datetime.date.fromisoformat(text).isoformat()


def pair(text: str) -> tuple[str, str]:
    left, sign, right = text.rpartition("=")
    if not (sign and left.strip() and right.strip()):
        raise ArgumentTypeError(f"“{text}” needs an = with something on each side.")
    return tidy(left), tidy(right)


def column_role(text: str) -> tuple[str, Role]:
    heading, word = pair(text)
    role = report.ROLES.get(re.sub(r"[^a-z]+", " ", word.lower()))
    if role is None:
        raise ArgumentTypeError(f"There is no role “{word}”. Use {report.ROLE_LIST}.")
    return heading, role


def row_join(text: str) -> tuple[str, str]:
    row, way = pair(text)
    if way not in JOINS:
        raise ArgumentTypeError(f"Say {', '.join(JOINS)} after the =.")
    return row, way


class Command(BaseCommand):
    help = "Import a score sheet, a BG Stats export, match records or a whole saved league."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="- for standard input")
        add("--league", required=True, metavar="NAME", help="created if there is none")
        add("--dry-run", action="store_true", help="say what would happen, and store nothing")
        add("--encoding", help="such as cp1252 or cp1256")
        pairs = partial(add, action="append", default=[])
        pairs("--column", type=column_role, metavar="HEADING=ROLE", help=report.ROLE_LIST)
        pairs("--person", type=pair, metavar="NAME=MEMBER", help="whom a name stands for")
        pairs("--join", type=row_join, metavar="ROW=above", help="or below, or neither")
        add("--players", type=listed, metavar="A,B", help="which columns are players")
        add("--ignore", type=listed, metavar="A,B", help="columns not to read")
        add("--dates", choices=ORDERS, help="the order in 03/04/25; persian is 04/03/18 for 1404")
        add("--year", type=int, help="for dates written without one")
        add("--day", type=iso_day, metavar="YYYY-MM-DD", help="for matches with no date")
        add("--decimal", choices=["point", "comma"], help="the mark before a fraction")
        add("--cells", choices=["scores", "places", "wins", "winners"], help="what players' hold")
        add("--lowest-wins", action="store_true")
        add("--header-row", type=int, metavar="N", help="the row that holds the headings")
        add("--names-run", choices=["across", "down"], help="down for players down the side")
        add("--skip", type=listed, metavar="3,17", help="rows to leave out; Sheet!3 in a workbook")
        add("--keep", type=listed, metavar="3,17", help="rows that only look like totals")
        add("--game", metavar="NAME", help="in a file of several games")
        add("--sheet", action="append", dest="sheets", metavar="NAME", help="may be repeated")
        add("--all-sheets", action="store_true", help="every sheet that holds scores")
        add("--seasons", action="store_true", help="make a season of each sheet")
        add("--again", action="store_true", help="add rows that the league seems to have")

    def handle(self, *args: Any, **options: Any) -> None:
        self.name, self.dry_run = options["league"], options["dry_run"]
        self.file_name = tidy(Path(options["file"]).name)[:100]
        self.reported_at = time.monotonic()
        chosen = {
            field.name: value for field in fields(Decisions) if (value := options.get(field.name))
        }
        self.headings = [heading for heading, _role in options["column"]]
        roles = [(name, Role.IGNORED) for name in options["ignore"] or []] + options["column"]
        chosen["roles"] = {name_key(heading): role for heading, role in roles}
        chosen |= {"names": dict(options["person"]), "joins": dict(options["join"])}
        try:
            content = _content(options["file"])
            whole = saved_league.is_league(content)
            founded = self._restore(content) if whole else self._import(content, chosen)
        except Unreadable as problem:
            raise CommandError(report.refusal(problem)) from None
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        if founded:
            call_command("organiser_link", league=self.name, stdout=self.stdout, stderr=self.stderr)

    def _import(self, content: bytes, chosen: dict[str, Any]) -> bool:
        decisions = Decisions(**chosen, remembered=remembered(find_league(self.name)))
        reading, digest = read_file(content, decisions), digest_of(content)
        self._check_headings(reading)
        league = find_league(self.name) if reading.problem or self.dry_run else self._settled()
        latest = _latest_import(league)
        plan = make_plan(league, reading, decisions, digest)
        if reading.problem:
            raise CommandError(report.refusal(reading.problem, reading))
        for line in report.understood(plan):
            self._say(line)
        founds = league is None and not self.dry_run
        if not self.dry_run and (plan.to_store or plan.seasons):
            with self._running(league, digest, chosen) as (batch, league):
                if _latest_import(league) != latest:
                    raise Refused("Another import finished meanwhile. Run this one again.")
                self._store(batch, league, plan)
        # Standard output is left to the link, where there is one.
        (self._say if founds else self.stdout.write)(report.outcome(plan, self.dry_run))
        return founds

    def _check_headings(self, reading: Reading) -> None:
        columns = reading.columns.values()
        known = {name for column in columns for name in answers_to(column)}
        for heading in self.headings if columns else []:
            if name_key(heading) not in known:
                raise no_such_column(heading, [column.label for column in columns])

    def _restore(self, content: bytes) -> bool:
        saved = saved_league.read_league(content)
        if find_league(self.name) if self.dry_run else self._settled():
            raise Refused(f"There is already a league called {self.name}. Restore it as another.")
        counts = f"{len(saved.settings.members)} members and {len(saved.reading.found)} matches"
        if self.dry_run:
            self.stdout.write(f"The file holds {counts}. This was a dry run: nothing was stored.")
            return False
        with self._running(None, digest_of(content), {}) as (batch, league):
            restoring.restore(batch, league, saved)
        self._say(f"Restored {counts}.")
        return True

    def _settled(self) -> League | None:
        """The league, after clearing away any import of it that was cut short."""
        running = Import.objects.filter(league__key=name_key(self.name), state=Import.State.RUNNING)
        if running.exists():
            self._say("Another import has not finished. Waiting to see whether it is still going…")
        deadline = time.monotonic() + GIVEN_UP_AFTER.total_seconds()
        while any(batch.is_at_work for batch in running.all()) and time.monotonic() < deadline:
            time.sleep(0.2)
        undoing.clear_all_abandoned()
        return find_league(self.name)

    @contextmanager
    def _running(
        self, league: League | None, digest: str, chosen: dict[str, Any]
    ) -> Iterator[tuple[Import, League]]:
        with transaction.atomic():
            founds = league is None
            league = league or create_league(self.name)
            batch = Import.objects.create(
                league=league,
                founds_league=founds,
                file_name=self.file_name,
                digest=digest,
                choices=chosen,
            )
            jobs.claim(batch)
        with jobs.all_or_nothing(batch):
            yield batch, league

    def _store(self, batch: Import, league: League, plan: Plan) -> None:
        store = Store(batch, league, plan)
        store.stage(self._progress)
        store.publish()

    def _progress(self, done: int, total: int) -> None:
        if time.monotonic() - self.reported_at > PROGRESS_SECONDS:
            self.reported_at = time.monotonic()
            self._say(f"Stored {done:,} of {total:,}…")

    def _say(self, line: str) -> None:
        self.stderr.write(line, style_func=str)


def _latest_import(league: League | None) -> Import | None:
    return league.imports.filter(state=Import.State.DONE).first() if league else None


def _content(name: str) -> bytes:
    """Never more than the limit is read, however much there is."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            content = file.read(limits.MAX_BYTES + 1)
            check_size(content, len(content))
            content += file.read(limits.MAX_UNPACKED_BYTES)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
    return content
