"""What a visitor has done so far. It is kept in the session, so it needs no account."""

import datetime

from django.http import HttpRequest


def next_puzzle(request: HttpRequest, grade: str) -> int:
    return _furthest(request, grade) + 1


def note_puzzle(request: HttpRequest, grade: str, number: int) -> None:
    _reach(request, grade, number)


def solved_daily(request: HttpRequest, day: datetime.date) -> bool:
    return bool(request.session.get("coach:daily") == day.isoformat())


def note_daily(request: HttpRequest, day: datetime.date) -> None:
    request.session["coach:daily"] = max(day.isoformat(), request.session.get("coach:daily", ""))


def next_step(request: HttpRequest, lesson: str = "") -> int:
    """The step after the furthest that was done. The first lesson has no name."""
    return _furthest(request, _steps_of(lesson)) + 1


def note_step(request: HttpRequest, number: int, lesson: str = "") -> None:
    _reach(request, _steps_of(lesson), number)


def _steps_of(lesson: str) -> str:
    return f"lesson:{lesson}" if lesson else "lesson"


def _furthest(request: HttpRequest, series: str) -> int:
    return int(request.session.get(f"coach:{series}", 0))


def _reach(request: HttpRequest, series: str, number: int) -> None:
    request.session[f"coach:{series}"] = max(number, _furthest(request, series))
