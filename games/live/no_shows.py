"""Among strangers, someone who never moves is dropped, and the table is a lobby again."""

from games.models import Match, Move, Seat
from games.web.locks import lock

from .chat import announce
from .handover import Reason, note_departure
from .models import Chair, Note, Opening
from .scene import Scene, read_scene
from .seating import pass_on, withdraw_links
from .writes import discard, store


def never_moved(scene: Scene) -> bool:
    """Whether the seat in turn has done nothing at all, in a match that has no result to lose."""
    mover = scene.in_turn
    if not (scene.table.among_strangers and mover) or scene.finished_rounds:
        return False
    return not Move.objects.filter(round=scene.table.round_id, seat_number=mover.number).exists()


def drop(scene: Scene) -> None:
    """Undo the deal at the locked table, so that nobody's record has a trace of it."""
    table, match, absent = scene.table, scene.table.match, scene.in_turn
    assert absent
    lock(match)
    staying = [one for one in scene.sitters if one.holder_id not in (None, absent.holder_id)]
    if not staying:
        discard(table)
        return
    announce(scene, absent, Note.Kind.NO_SHOW)
    note_departure(scene, absent, Reason.NO_SHOW, absent.holder_id)
    withdraw_links(scene, absent)
    Seat.objects.filter(pk=absent.seat_id).delete()
    match.rounds.all().delete()
    for seat in match.seats.filter(chair__isnull=False).select_related("chair"):
        Chair(seat=seat, first_holder_id=seat.chair.first_holder_id).save()
    if table.owner_id in (None, absent.holder_id):
        pass_on(table, staying[0].holder_id)
    match.status = Match.Status.WAITING
    match.save(update_fields=["status"])
    table.host_id = table.owner_id
    table.round = table.snapshot = table.deadline = table.time_left = None
    table.proposal = ""
    if table.opening == Opening.CHALLENGE:
        table.opening, table.challenged = "", None
    store(read_scene(table))
