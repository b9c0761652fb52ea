"""Pausing, finishing early and stopping: by the host's word, or by agreement of those present."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games import results
from games.accounts.models import User
from games.web.locks import lock
from games.web.refusals import Refused

from .absence import seat_stand_in
from .chat import announce
from .hosting import is_organiser, seats_of_player
from .models import Note, Proposal
from .scene import Scene, Sitter, read_scene
from .writes import changing, update_chairs


def propose(table_id: int, user: User, proposal: Proposal) -> None:
    """Ask for it, or agree to it if someone else has."""
    with changing(table_id) as scene:
        table = scene.table
        if not scene.playing:
            raise Refused(_("The match is not in progress."))
        if proposal == Proposal.FINISH and not scene.finished_rounds:
            raise Refused(_("A match needs a finished round to be finished early."))
        if proposal != Proposal.PAUSE and may_end_alone(scene, user):
            _carry_out(scene, proposal)
            return
        mine = seats_of_player(scene, user)
        if table.proposal != proposal:
            _withdraw(scene)
            table.proposal = proposal
        update_chairs(mine, agrees=True)
        carry_out_if_agreed(read_scene(table))


def decline(table_id: int, user: User) -> None:
    with changing(table_id) as scene:
        me = seats_of_player(scene, user)[0]
        if scene.table.proposal and not me.agrees:
            announce(scene, me, Note.Kind.DECLINED)
        _withdraw(scene)


def resume(table_id: int, user: User) -> None:
    with changing(table_id) as scene:
        if not is_organiser(scene, user):
            seats_of_player(scene, user)
        if scene.table.paused and any(sitter.program for sitter in scene.sitters):
            scene.table.position += 1  # A program wakes only for a new position.
        scene.table.paused = False


def may_end_alone(scene: Scene, user: User) -> bool:
    if scene.table.by_agreement:
        return is_organiser(scene, user)
    return scene.table.host_id == user.pk and not scene.table.among_strangers


def yet_to_agree(scene: Scene) -> list[Sitter]:
    """Those present who have not agreed; or, when a lone player would decide, the absent ones."""
    people = [sitter for sitter in scene.sitters if not sitter.bot]
    undecided = [sitter for sitter in people if not sitter.agrees]
    present = [sitter for sitter in undecided if sitter.present and not sitter.stand_in]
    # Otherwise a loser would only have to wait for the winner's connection to drop.
    alone = len({sitter.holder_id for sitter in people if sitter.agrees}) < 2
    ends_it = scene.table.proposal != Proposal.PAUSE
    return present or (undecided if alone and ends_it else [])


def carry_out_if_agreed(scene: Scene) -> None:
    if scene.playing and scene.table.proposal and not yet_to_agree(scene):
        _carry_out(scene, Proposal(scene.table.proposal))


def play_out(scene: Scene) -> None:
    """Nobody is left to agree to an end, and a loss must count, so computers play every seat."""
    table = scene.table
    _withdraw(scene)
    table.abandoned, table.paused, table.moved_at = True, False, timezone.now()
    for sitter in scene.sitters:
        if not sitter.level:
            seat_stand_in(scene, sitter)


def _carry_out(scene: Scene, proposal: Proposal) -> None:
    table, match = scene.table, scene.table.match
    _withdraw(scene)
    table.paused = proposal == Proposal.PAUSE
    if table.paused:
        return
    lock(match)
    table.round = table.snapshot = None
    table.position += 1
    match.rounds.filter(end="").delete()
    match.stopped = proposal == Proposal.STOP
    match.finished_early = proposal == Proposal.FINISH
    match.save(update_fields=["stopped", "finished_early"])
    results.settle(match, seats=list(match.seats.select_related("player")))


def _withdraw(scene: Scene) -> None:
    scene.table.proposal = ""
    update_chairs(scene.sitters, agrees=False)
