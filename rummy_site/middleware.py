"""What every request passes through, beyond Django's own middleware."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from rummy_site.secret_paths import is_secret


class RenewSessionMiddleware(MiddlewareMixin):
    """Restart a sign-in's year on use: once a day, so that reading a page writes nothing."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if session.accessed and SESSION_KEY in session:
            today = timezone.now().date().isoformat()
            if session.get("renewed") != today:
                session["renewed"] = today
        return response


class PrivacyMiddleware(MiddlewareMixin):
    """Keep pages out of shared caches, and secret addresses out of referrers and search engines."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if is_secret(request.path):
            # Not no-referrer: forms would then send "Origin: null" and fail the CSRF check.
            response["Referrer-Policy"] = "strict-origin"
            response["X-Robots-Tag"] = "noindex, nofollow"
            response["Cache-Control"] = "no-store"
        response.setdefault("Cache-Control", "private, no-cache")
        return response
