"""What a visitor has done so far. It is kept in the session, so it needs no account."""

import datetime

from django.http import HttpRequest


def next_puzzle(request: HttpRequest, grade: str) -> int:
    return int(request.session.get(f"coach:{grade}", 0)) + 1


def note_puzzle(request: HttpRequest, grade: str, number: int) -> None:
    request.session[f"coach:{grade}"] = max(number, next_puzzle(request, grade) - 1)


def solved_daily(request: HttpRequest, day: datetime.date) -> bool:
    return bool(request.session.get("coach:daily") == day.isoformat())


def note_daily(request: HttpRequest, day: datetime.date) -> None:
    request.session["coach:daily"] = max(day.isoformat(), request.session.get("coach:daily", ""))


def next_step(request: HttpRequest) -> int:
    """The step of the lesson after the one that was done last."""
    return int(request.session.get("coach:lesson", 0)) + 1


def note_step(request: HttpRequest, number: int) -> None:
    request.session["coach:lesson"] = number
