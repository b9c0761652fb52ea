from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts.guests import signed_in
from games.accounts.models import User
from games.accounts.once import once
from games.web.limits import limit_creating
from games.web.views import refusals_on
from scorepad.leagues.access import ask_for_account
from scorepad.leagues.organising import create_league

from ..forms import RestoreForm
from ..importing import jobs, undoing
from ..importing.plan import digest_of
from ..models import Import, Upload


@once
def page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user is None or user.is_guest:
        return ask_for_account(request, request.path)
    form = RestoreForm(request.POST, request.FILES) if request.method == "POST" else RestoreForm()
    jobs.clear_abandoned()
    if form.is_valid():
        with refusals_on(form, "name"):
            limit_creating(request, "league")
            batch = _begin(user, form.cleaned_data["name"], *form.cleaned_data["file"])
            transaction.on_commit(partial(jobs.start, jobs.import_upload, batch.pk, small=False))
            return redirect(batch)
    return render(request, "exchange/restore.html", {"form": form})


@transaction.atomic
def _begin(user: User, name: str, file_name: str, content: bytes) -> Import:
    if Import.objects.filter(user=user, founds_league=True, state=Import.State.RUNNING).exists():
        raise undoing.under_way()
    batch = Import.objects.create(
        league=create_league(name),
        founds_league=True,
        user=user,
        file_name=file_name,
        digest=digest_of(content),
    )
    Upload.objects.create(batch=batch, content=content)
    jobs.claim(batch)
    return batch
