"""A match's result, as something to post."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.keepers import keeper_of
from games.models import Match
from games.scoreboard import Scoreboard, scoreboard
from games.web.posters import Box, Poster, Row, set_apart
from games.web.text import day, digits, facts


def match_poster(match: Match) -> Poster:
    board, keeper = scoreboard(match), keeper_of(match)
    finished = match.status == Match.Status.FINISHED
    if finished:
        rows = [
            Row(
                seat.place,
                seat.name,
                [digits(seat.total)] if board.rows or seat.given_total is not None else [],
                won=seat.place == 1,
            )
            for seat in (line.seat for line in board.by_place)
        ]
    else:
        lines = sorted(board.lines, key=lambda line: -line.running)
        rows = [Row(None, line.seat.name, [digits(line.running)]) for line in lines]
    played = sum(row.round.counts for row in board.rows)
    rounds = ngettext("%(count)s round", "%(count)s rounds", played) % {"count": digits(played)}
    return Poster(
        eyebrow=keeper.name() if keeper else str(match.get_kind_display()),
        title=_verdict(board),
        subtitle=facts(day(match.played_on), rounds if played else ""),
        stages=[[Box(rows)]],
        trophy=finished,
    )


def _verdict(board: Scoreboard) -> str:
    if not board.match.is_over:
        return _("The score so far")
    if board.match.stopped:
        return _("The match was stopped")
    if len(board.winners) != 1:
        return _("The win is shared")
    return _("%(name)s wins the match") % {"name": set_apart(board.winners[0].seat.name)}
