"""What every request passes through, beyond Django's own middleware."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin


class RenewSessionMiddleware(MiddlewareMixin):
    """Restart a sign-in's year on use: once a day, so that reading a page writes nothing."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if session.accessed and "_auth_user_id" in session:
            today = timezone.now().date().isoformat()
            if session.get("renewed") != today:
                session["renewed"] = today
        return response
