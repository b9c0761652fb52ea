"""What the sheet and the big screen show, in a fixed number of queries."""

import json
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from games import scoreboard
from games.accounts.models import User
from games.engine.cards import MAX_PLAYERS
from games.models import Match, Seat
from games.permissions import END, SCORE, WATCH
from games.web.charts import LineChart, Series
from games.web.rules_form import describe_rules
from games.web.text import digits

from . import undo
from .entries import Entry
from .history import Line, changes_of, describe, title_of
from .matches import rematch_of
from .models import Change, TypedRound

RECENT_CHANGES = 20


class Sheet:
    """One match as one user sees it. Each part is read when a template first asks for it."""

    def __init__(self, match: Match, user: User) -> None:
        self.match, self.user = match, user
        self.board = scoreboard.scoreboard(match)
        self.seats = [line.seat for line in self.board.lines]

    def context(self) -> dict[str, Any]:
        rules = describe_rules(self.board.rules)
        return {"sheet": self, "match": self.match, "board": self.board, "changes": rules}

    @cached_property
    def can_score(self) -> bool:
        return self.user.has_perm(SCORE, self.match)

    @cached_property
    def can_end(self) -> bool:
        return self.can_score and self.user.has_perm(END, self.match)

    @property
    def can_resume(self) -> bool:
        cut_short = self.match.finished_early and not self.board.played_out
        return self.match.is_over and (self.match.stopped or cut_short) and self.can_end

    @property
    def is_playable(self) -> bool:
        return len(self.seats) <= MAX_PLAYERS

    @property
    def has_given_result(self) -> bool:
        return any(seat.given_total is not None or seat.given_place for seat in self.seats)

    @property
    def next_number(self) -> int:
        return len(self.board.rows) + 1

    @property
    def dealer(self) -> Seat:
        return self.seats[(self.match.first_dealer + len(self.board.rows)) % len(self.seats)]

    @property
    def leading(self) -> int:
        return max(line.running for line in self.board.lines)

    @property
    def lanes(self) -> list[scoreboard.Line]:
        """In seating order while the race is on, and by place after it."""
        return self.board.by_place if self.match.is_over else self.board.lines

    @property
    def has_surplus_rounds(self) -> bool:
        return any(not row.round.counts for row in self.board.rows)

    @cached_property
    def rematch(self) -> Match | None:
        match = rematch_of(self.match) if self.match.is_over else None
        return match if match and self.user.has_perm(WATCH, match) else None

    @cached_property
    def history(self) -> list[Line]:
        changes = changes_of(self.match)[:RECENT_CHANGES]
        return describe(self.match, self.seats, changes)

    @cached_property
    def steps(self) -> dict[str, tuple[int, str]]:
        """For "undo" and "redo", the id and the title of the change that this user may act on."""
        if not (self.can_score and self.history):
            return {}
        latest = self.history[0].change
        changes: dict[str, Change | None] = {"undo": latest}
        if latest.target:
            changes = {"undo": undo.next_undo(self.match), "redo": undo.next_redo(self.match)}
        return {
            action: (change.pk, title_of(change))
            for action, change in changes.items()
            if change and (change.kind not in undo.ENDINGS or self.can_end)
        }

    @property
    def chart(self) -> LineChart:
        rows = [row for row in self.board.rows if row.round.counts]
        target = self.board.rules.target
        return LineChart(
            _("Running totals after each round"),
            _("Round"),
            labels=["", *(digits(row.round.number) for row in rows)],
            series=[
                Series(seat.name, [0, *(row.cells[seat.number].running for row in rows)])
                for seat in self.seats
            ],
            target=None if self.board.rules.rounds else target,
            target_label=_("Target: %(points)s") % {"points": digits(target)},
        )

    @property
    def state(self) -> str:
        """All that the browser needs to take a round with the connection down, as JSON."""
        typed = dict(
            TypedRound.objects.filter(round__match=self.match).values_list("round", "hands")
        )
        rounds = []
        for row in self.board.rows:
            scores = [cell.score for cell in row.cells]
            entry = Entry.stored(row.round, scores, typed.get(row.round.pk))
            identity = {"id": row.round.pk, "number": row.round.number, "stamp": entry.stamp}
            rounds.append(identity | entry.as_json())
        return json.dumps(
            {
                "seats": [
                    {"id": line.seat.pk, "name": line.seat.name, "total": line.running}
                    for line in self.board.lines
                ],
                "rounds": rounds,
                "rules": self.board.rules.as_dict(),
                "firstDealer": self.match.first_dealer,
                "over": self.match.is_over,
                "canScore": self.can_score,
                "received": [line.change.command_id for line in self.history],
            }
        )
