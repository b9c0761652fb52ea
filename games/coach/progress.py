"""What a visitor has done so far. The session holds all but the daily puzzles' results."""

import datetime

from django.http import HttpRequest

from games.accounts.guests import sign_in_guest

from .streaks import is_current, streak_of

PUZZLES_REMEMBERED = 20


def next_puzzle(request: HttpRequest, grade: str) -> int:
    return _furthest(request, grade) + 1


def note_puzzle(request: HttpRequest, grade: str, number: int) -> None:
    _reach(request, grade, number)


def hints_seen(request: HttpRequest, key: str) -> int:
    return int(request.session.get("coach:hints", {}).get(key, 0))


def note_hints(request: HttpRequest, key: str, steps: int) -> None:
    seen = request.session.get("coach:hints", {}) | {key: max(steps, hints_seen(request, key))}
    request.session["coach:hints"] = dict(list(seen.items())[-PUZZLES_REMEMBERED:])


def solved_daily(request: HttpRequest, day: datetime.date) -> bool:
    return streak_of(request).on(day).solved


def awaits_result(request: HttpRequest, day: datetime.date) -> bool:
    return is_current(request, day) and streak_of(request).on(day).hints is None


def note_daily(request: HttpRequest, day: datetime.date, hints: int = 0) -> None:
    """A streak belongs to a person and not to a browser, so its first result makes a guest."""
    if awaits_result(request, day):
        sign_in_guest(request).daily_results.get_or_create(day=day, defaults={"hints": hints})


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
