"""An import from start to end, and the thread that watches over one for a page."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.web import broadcast
from games.web.limits import HOUR
from games.web.refusals import Refused
from scorepad.leagues.standings.cache import freshen

from .. import apart
from ..models import Import, Upload
from ..reading.read import read_file
from ..reading.understood import Unreadable
from . import restoring, saved_league, undoing
from .decisions import Decisions
from .plan import make_plan
from .storing import Store

logger = logging.getLogger(__name__)

LONGEST = 2 * HOUR


def claim(batch: Import) -> None:
    """Turn a draft into its league's one running import."""
    draft = Import.objects.filter(pk=batch.pk, state=Import.State.DRAFT)
    try:
        with transaction.atomic():
            claimed = draft.update(state=Import.State.RUNNING, beat_at=timezone.now())
    except IntegrityError:
        raise undoing.under_way() from None
    if not claimed:
        raise Refused(_("This file is being imported already."))


@contextmanager
def all_or_nothing(batch: Import) -> Iterator[None]:
    """Round the work on a running import: it ends published, or with nothing left behind."""
    try:
        yield
    except BaseException as error:
        told = isinstance(error, Refused | Unreadable)
        stopped = _("The import was interrupted, and nothing was added.")
        undoing.fail(batch, str(error) if told else stopped)
        undoing.clear(batch.pk)
        raise
    Upload.objects.filter(batch=batch).delete()
    if batch.league:
        freshen(batch.league)
    Import.objects.filter(pk=batch.pk).update(beat_at=None)


def content_of(batch: Import) -> bytes:
    upload = Upload.objects.filter(batch=batch).first()
    if upload is None:
        raise Refused(_("This file is no longer here. Choose it again."))
    return bytes(upload.content)


def import_upload(batch_id: int) -> None:
    batch = Import.objects.get(pk=batch_id)
    with suppress(Refused, Unreadable), all_or_nothing(batch):
        if batch.league is None:
            raise Refused(_("The league has been deleted."))
        content = content_of(batch)
        if batch.founds_league:
            restoring.restore(batch, batch.league, saved_league.read_league(content))
            return
        decisions = Decisions(**batch.choices)
        plan = make_plan(batch.league, read_file(content, decisions), decisions, batch.digest)
        if plan.reading.problem:
            raise plan.reading.problem
        if not plan.to_store and not plan.seasons:
            raise Refused(_("The league has all of these matches already."))
        store = Store(batch, batch.league, plan)
        store.stage()
        store.publish()


def start(job: Callable[[int], None], batch_id: int, *, small: bool) -> None:
    """Do a small job now. Leave a large one to a process, with a thread to watch it."""
    if small:
        job(batch_id)
        return
    Import.objects.filter(pk=batch_id).update(beat_at=timezone.now())
    arguments = (job, batch_id, translation.get_language())
    threading.Thread(target=_watch, args=arguments, daemon=True).start()


def clear_abandoned() -> None:
    for batch_id in undoing.abandoned():
        start(undoing.clear, batch_id, small=False)


def _watch(job: Callable[[int], None], batch_id: int, language: str) -> None:
    """If the process dies the beat stops, and `clear_abandoned` takes it from there."""

    def beat() -> None:
        with suppress(DatabaseError):
            Import.objects.filter(pk=batch_id).exclude(beat_at=None).update(beat_at=timezone.now())

    try:
        with translation.override(language):
            # Not at a low priority: whoever waits for the write lock would wait the longer.
            apart.run(job, batch_id, niceness=0, seconds=LONGEST, meanwhile=beat)
        # What the process broadcast did not reach this one's pages.
        batch = Import.objects.filter(pk=batch_id).first()
        if batch and batch.league:
            broadcast.changed(batch.league)
    except Exception:
        logger.exception("The work on import %s ended early", batch_id)
    finally:
        connection.close()
