"""Answers for a request that is refused, where its view gave none."""

import logging

from django.contrib import messages
from django.core.exceptions import BadRequest, ObjectDoesNotExist, PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import page_not_found, permission_denied

from games.accounts.models import User
from games.web.limits import TooOften
from games.web.refusals import Refused
from games.web.views import came_from, is_htmx, plain_answer

logger = logging.getLogger(__name__)


def _lost_its_user(request: HttpRequest) -> bool:
    pk = request.user.pk
    return pk is not None and not User.objects.filter(pk=pk).exists()


class RefusalMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        # No address of ours has a NUL in it, and PostgreSQL cannot even search for one.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest("The address contains a NUL.")

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        # Deleted under this request: the answer is the one that it would get a moment later.
        if isinstance(error, ObjectDoesNotExist):
            logger.warning("A %s met a row that is gone: %r", request.method, error)
            return page_not_found(request, error)
        if isinstance(error, IntegrityError) and _lost_its_user(request):
            return permission_denied(request, PermissionDenied())
        if not isinstance(error, Refused):
            return None
        status = 429 if isinstance(error, TooOften) else 409
        if is_htmx(request):
            return plain_answer(error, status)
        if status == 409 and request.method == "POST" and (page := came_from(request)):
            messages.error(request, str(error))
            return HttpResponseRedirect(page)
        return render(request, f"{status}.html", {"exception": str(error)}, status=status)
