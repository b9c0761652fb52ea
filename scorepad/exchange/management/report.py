"""What `import_games` says about a file."""

import re
import shlex
from collections.abc import Iterator

from ..controls import examples_of, role_labels
from ..importing.decisions import Verdict
from ..importing.plan import Plan
from ..importing.ranges import in_ranges
from ..reading.understood import Ambiguous, Found, Reading, Role, Unreadable

ROWS_LISTED = 50
OPTIONS = {
    "encoding": "Name the encoding with --encoding.",
    "sheets": "Choose with --sheet NAME, once for each sheet, or with --all-sheets.",
    "game": "Choose with --game NAME. If these are no games, say what they are with --column.",
    "header_row": "If a row does hold the names, give its number with --header-row.",
    "players": "Name the players' columns with --players A,B, or use --column HEADING=ROLE.",
    "ignore": "A column can be left unread with --ignore HEADING.",
    "dates": "Correct the date, or give the order with --dates.",
    "year": "Give it with --year.",
}
WORDS = {role: "ignore" if role == Role.IGNORED else str(role) for role in Role}
ROLE_LIST = ", ".join(WORDS.values())
ROLES = {word: role for role in Role for word in (role, WORDS[role])} | {
    "running total": Role.TOTAL,
    "player s name": Role.NAME,
    "player name": Role.NAME,
    "player score": Role.PLAYER,
    "players": Role.LIST,
    "results": Role.LIST,
    "notes": Role.NOTE,
}
# The options whose answers are about one row or name.
KEYED = {"names": "--person", "joins": "--join"}
VERDICTS = {
    Verdict.CORRECT: "corrects",
    Verdict.LEAVE: "differs from, but does not replace,",
    Verdict.ADD: "is added beside",
}


def refusal(problem: Unreadable, reading: Reading | None = None) -> str:
    if reading and problem.option == "roles":
        return "\n".join([str(problem), *_doubts(reading)])
    if not isinstance(problem, Ambiguous) or not problem.answers:
        return f"{problem} {OPTIONS.get(problem.option, '')}".strip()
    if problem.option in OPTIONS.keys() - {"dates"}:
        return f"{problem} {OPTIONS[problem.option]} It has: {', '.join(problem.answers)}."
    ways = [
        f"{_option(KEYED[problem.option], problem.key, answer)} ({label})"
        if problem.key
        else f"--{problem.option} {answer} ({label})"
        for answer, label in problem.answers.items()
    ]
    return f"{problem} Say {' or '.join(ways)}."


def _doubts(reading: Reading) -> Iterator[str]:
    labels = role_labels()
    doubted = [column for column in reading.columns.values() if column.answers]
    for column in doubted:
        roles = " or ".join(f"{WORDS[role]} ({labels[role].lower()})" for role in column.answers)
        yield f"  {column.label} ({', '.join(examples_of(column))}): {column.reason}"
        yield f"    Its role may be {roles}."
    yield "Run it again with their roles. These are the likeliest; change any that is wrong:"
    yield "  " + " ".join(_option("--column", c.label, WORDS[c.answers[0]]) for c in doubted)


def _option(flag: str, key: str, value: str) -> str:
    """Quoted so that it can be pasted: Windows needs double quotes, which mostly do."""
    text = f"{key}={value}"
    quoted = shlex.quote(text) if re.search(r'["$`\\!]', text) else f'"{text}"'
    return f"{flag}={quoted}" if text.startswith("-") else f"{flag} {quoted}"


def understood(plan: Plan) -> Iterator[str]:
    reading = plan.reading
    for label, is_member in (("Members", True), ("New members", False)):
        people = [one for one in plan.people.values() if bool(one.player_id) == is_member]
        if people:
            names = (p.name if p.name == p.written else f"{p.written} as {p.name}" for p in people)
            yield f"{label}: {', '.join(names)}"
    if not reading.encoding.startswith("utf") and reading.encoding:
        yield f"Encoding: {reading.encoding} (--encoding changes it)"
    if used := [column for column in reading.columns.values() if column.role != Role.IGNORED]:
        yield f"Columns: {', '.join(f'{column.label}={column.role}' for column in used)}"
    for column in reading.columns.values():
        if column.role == Role.IGNORED:
            yield f"Column not read: {column.label}. {column.reason}".strip()
    for row in reading.left_out[:ROWS_LISTED]:
        yield f"Left out, {row.spot}: {row.reason} {row.text}".strip()
    rest = reading.left_out[ROWS_LISTED:]
    for reason in dict.fromkeys(row.reason for row in rest):
        yield f"Left out, {in_ranges([row.spot for row in rest if row.reason == reason])}: {reason}"
    for warning, spots in reading.warnings.items():
        yield f"Warning, {in_ranges(spots)}: {warning}" if spots else f"Warning: {warning}"
    for found, known, verdict in plan.changed:
        edited = ", which was edited here" if known.edited else ""
        yield (
            f"Changed, {found.spot}: {_result(found)} {VERDICTS[verdict]}"
            f" the match of {known.now.date}{edited}."
        )
    for span in plan.seasons:
        yield f"Season {span.name}: {span.first_day} to {span.last_day}"


def outcome(plan: Plan, dry_run: bool) -> str:
    counts = {
        "to add" if dry_run else "added": plan.additions,
        "to correct" if dry_run else "corrected": plan.corrections,
        "already here": plan.already_here,
        "deleted here": plan.deleted_here,
    }
    first, *others = [f"{count} {what}" for what, count in counts.items()]
    told = ", ".join([first, *(other for other in others if not other.startswith("0 "))])
    return f"Matches: {told}." + (" This was a dry run: nothing was stored." if dry_run else "")


def _result(found: Found) -> str:
    figures = found.totals or found.places
    pairs = zip(found.record.players, figures, strict=False)
    return ", ".join(f"{name} {figure:g}" for name, figure in pairs)
