from django.urls import path, register_converter
from django.urls.converters import IntConverter

from .views import daily, hints, index, lesson, puzzles, rounds, solver


class SmallNumber(IntConverter):
    regex = "[0-9]{1,6}"


register_converter(SmallNumber, "small")

ROUND = "matches/<slug:slug>/rounds/<small:number>"

app_name = "coach"
urlpatterns = [
    path("learn/", index.index, name="index"),
    path("learn/lesson/", lesson.step, name="lesson"),
    path("learn/lesson/<small:number>/", lesson.step, name="lesson"),
    path("learn/lessons/<slug:topic>/<small:number>/", lesson.further, name="further"),
    path("learn/puzzles/today/", daily.today, name="today"),
    path("learn/puzzles/day/<slug:day>/", daily.page, name="daily"),
    path("learn/puzzles/<slug:grade>/", puzzles.upcoming, name="next_puzzle"),
    path("learn/puzzles/<slug:grade>/<small:number>/", puzzles.numbered, name="puzzle"),
    path("learn/solver/", solver.solver, name="solver"),
    path("play/<slug:slug>/hint/", hints.hint, name="hint"),
    path(f"{ROUND}/replay/", rounds.replay, name="replay"),
    path(f"{ROUND}/review/", rounds.review, name="review"),
    path(f"{ROUND}/review/<small:at>/", rounds.retry, name="retry"),
]
