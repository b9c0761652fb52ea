"""Holding what the players were told against what the database has."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.faults.evidence import Evidence, Shown
from benchmarks.faults.plan import Problem
from games.engine.errors import RummyError
from games.engine.notation import format_cards, format_table, parse_move
from games.engine.record import positions, replay
from games.engine.state import State
from games.live.models import Connection
from games.live.scene import read_scene
from games.models import Match, Move
from games.records import record_of

Finding = tuple[str, str]


def audit(match: Match, seats: Sequence[Evidence]) -> list[Problem]:
    """`seats` has the evidence of each person, in the order of their seats."""
    log = list(Move.objects.filter(round__match=match))
    findings = [found for seat in enumerate(seats) for found in _check_moves(log, *seat)]
    if match.status != Match.Status.FINISHED:
        findings.append(("stuck", "it never finished"))
    try:
        truth = _replayed(match)
        findings += _check_score(match, truth)
    except RummyError as error:
        findings.append(("log does not replay", str(error)))
    else:
        findings += [found for seat in enumerate(seats) for found in _check_page(truth, *seat)]
    return [Problem(kind, f"table {match.pk}", detail) for kind, detail in findings]


def ghosts(patience: float) -> list[Problem]:
    """Every socket is closed by now, so nobody may still count as present."""
    deadline = time.monotonic() + patience
    while Connection.objects.exists() and time.monotonic() < deadline:
        time.sleep(0.2)
    return [
        Problem("ghost", f"table {table_id}", "a closed socket still counts as present")
        for table_id in Connection.objects.values_list("table_id", flat=True)
    ]


def _check_moves(log: Sequence[Move], seat: int, evidence: Evidence) -> Iterator[Finding]:
    mine = [move for move in log if move.seat_number == seat and move.actor == Move.Actor.PERSON]
    times_stored = Counter(move.command_id for move in mine)
    for command in sorted(evidence.confirmed):
        if times_stored[command] != 1:
            yield "confirmed move not stored once", f"{command}, {times_stored[command]} times"
    for command in sorted(times_stored.keys() - evidence.confirmed):
        yield "stored move never confirmed", command
    for move in mine:
        sent = evidence.sent.get(move.command_id)
        if not sent or (sent.version, _meaning(sent.move)) != (move.version, _meaning(move.text)):
            yield "stored move was not sent", f"{move.command_id}, {move.text}"
    # The players make only legal moves, so only the clock or a stand-in can have come first.
    overtaken = {move.version for move in log if move.actor != Move.Actor.PERSON}
    for command, reason in evidence.refused.items():
        if evidence.sent[command].version not in overtaken:
            yield "good move refused", f"{command}, {reason}"


def _meaning(text: str) -> object:
    """The server may lay a play's melds out in another order."""
    move = parse_move(text)
    return move.action, sorted(sorted(meld) for meld in move.table or ())


def _replayed(match: Match) -> dict[int, State]:
    """Every position of the match by its version, which each deal and move raises by one."""
    states = [
        state
        for round in match.rounds.all()
        for state in positions(round.deal.played(), match.rules, round.number)
    ]
    return dict(enumerate(states, start=1))


def _check_score(match: Match, truth: dict[int, State]) -> Iterator[Finding]:
    snapshot = read_scene(match.table).snapshot
    if not snapshot or (match.table.position, snapshot.state) != (len(truth), truth[len(truth)]):
        yield "log does not replay", "it does not end on the stored position"
    result, seats = replay(record_of(match)), list(match.seats.all())
    points = tuple(
        tuple(round.scores.order_by("seat__number").values_list("points", flat=True))
        for round in match.rounds.exclude(end="")
    )
    totals = tuple(seat.total for seat in seats)
    places = tuple(seat.place for seat in seats if seat.place)
    if (points, totals, places) != (result.points, result.totals, result.places):
        yield "wrong score", f"stored {points} {totals} {places}, replayed {result}"


def _check_page(truth: dict[int, State], seat: int, evidence: Evidence) -> Iterator[Finding]:
    for shown in sorted(evidence.shown):
        state = truth.get(shown.version)
        if not state or shown != Shown(
            shown.version, format_table(state.table), format_cards(state.hands[seat])
        ):
            yield "wrong position shown", f"seat {seat} had {shown}"
    last = evidence.last_shown and evidence.last_shown.version
    if last != len(truth):
        yield "page left behind", f"seat {seat} ended on position {last}, not {len(truth)}"
