"""What the sheet and the big screen show, in a fixed number of queries."""

import json
import time
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from games import scoreboard
from games.accounts.models import Player, User
from games.engine.cards import MAX_PLAYERS
from games.keepers import keeper_of
from games.models import Match, Seat
from games.permissions import END, SCORE, WATCH
from games.web.charts import LineChart, Series
from games.web.rules_form import describe_rules
from games.web.text import digits

from . import undo
from .entries import Entry
from .history import Line, Log, describe, title_of
from .matches import rematch_of
from .models import Change, TypedRound

RECENT_CHANGES = 20
# How many stored changes a device can take back before it needs the server again.
STEPS_SENT = 30


class Sheet:
    """One match as one user sees it. Each part is read when it is first asked for.

    The browser works out its buttons from `facts`. The properties that say the same here are for
    programs written against release 1.0.0.
    """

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
    def log(self) -> Log:
        return Log(self.match)

    @cached_property
    def history(self) -> list[Line]:
        return describe(self.match, self.seats, self.log.changes[:RECENT_CHANGES], self.log.authors)

    @cached_property
    def steps(self) -> dict[str, tuple[int, str]]:
        """For "undo" and "redo", the id and the title of the change that this user may act on."""
        if not self.can_score:
            return {}
        return {
            action: (changes[-1].pk, title_of(changes[-1]))
            for action, changes in {"undo": self.log.done, "redo": self.log.undone}.items()
            if changes and (changes[-1].kind not in undo.ENDINGS or self.can_end)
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
        return json.dumps(self.facts())

    def facts(self) -> dict[str, Any]:
        """All that a device needs to show the match, and to go on with it alone."""
        match, keeper = self.match, keeper_of(self.match)
        done, undone = (
            changes[-STEPS_SENT:] if self.can_score else []
            for changes in (self.log.done, self.log.undone)
        )
        names = _names_today([*done, *undone])
        return {
            "slug": match.slug,
            "version": match.version,
            "readAt": int(time.time()),
            "beganAt": int(1000 * match.created_at.timestamp()),
            "record": match.record_id,
            "rated": match.rated,
            "day": match.played_on.isoformat(),
            "seats": [
                {
                    "id": line.seat.pk,
                    "name": line.seat.name,
                    "player": line.seat.player_id,
                    "total": line.running,
                    "given": [line.seat.given_total, line.seat.given_place],
                }
                for line in self.board.lines
            ],
            "rounds": self._rounds(),
            "rules": self.board.rules.as_dict(),
            "firstDealer": match.first_dealer,
            "over": match.is_over,
            "stopped": match.stopped,
            "finishedEarly": match.finished_early,
            "canScore": self.can_score,
            "canEnd": self.can_end,
            "league": keeper.key if keeper else None,
            "rematch": self.rematch.slug if self.rematch else None,
            # Read only by the pages of release 1.0.0.
            "received": [change.command_id for change in self.log.changes[:RECENT_CHANGES]],
            "commands": {
                change.command_id: {"step": change.pk, "round": change.round_id}
                for change in self.log.changes
                if change.command_id
            },
            "done": [_step(change, names) for change in done],
            "undone": [_step(change, names) for change in undone],
        }

    def _rounds(self) -> list[dict[str, Any]]:
        typed = dict(
            TypedRound.objects.filter(round__match=self.match).values_list("round", "hands")
        )
        entered = {change.round_id: change.command_id for change in self.log.changes}
        written = {change.round_id: change.user_id for change in self.log.done}
        rounds = []
        for row in self.board.rows:
            pk, scores = row.round.pk, [cell.score for cell in row.cells]
            entry = Entry.stored(row.round, scores, typed.get(pk))
            author = self.log.authors[written[pk]] if pk in written else None
            identity = {"id": pk, "number": row.round.number, "stamp": entry.stamp}
            origin = {"command": entered.get(pk), "author": author}
            rounds.append(identity | entry.as_json() | origin)
        return rounds


def _names_today(changes: Sequence[Change]) -> dict[int, str]:
    """Of the players in these changes. A name that has since been withdrawn is not sent again."""
    reseated = [each for each in changes if each.kind == Change.Kind.PLAYERS]
    seatings = [seating or [] for each in reseated for seating in (each.before, each.after)]
    players = Player.objects.in_bulk([row["player"] for seating in seatings for row in seating])
    return {pk: player.label for pk, player in players.items()}


def _step(change: Change, names: Mapping[int, str]) -> dict[str, Any]:
    values: dict[str, Any] = {"before": change.before, "after": change.after}
    if change.kind == Change.Kind.PLAYERS:
        for when, seating in values.items():
            values[when] = [row | {"name": names.get(row["player"], "")} for row in seating]
    return {
        "id": change.pk,
        "kind": change.kind,
        "round": change.round_id,
        "number": change.round_number,
        **values,
    }
