from django.urls import path

from . import views
from .finding import views as finding

app_name = "live"
urlpatterns = [
    path("play/", views.new_table, name="new"),
    path("play/computer/", views.against_the_computer, name="quick"),
    path("play/find/", finding.find, name="find"),
    path("play/sit/", finding.sit, name="sit"),
    path("play/challenge/", finding.challenge, name="challenge"),
    path("play/answer/", finding.answer, name="answer"),
    path("play/block/", finding.block, name="block"),
    path("play/unblock/", finding.unblock, name="unblock"),
    path("play/<slug:slug>/", views.table_page, name="table"),
    path("play/<slug:slug>/tv/", views.table_page, {"tv": True}, name="tv"),
    path("play/<slug:slug>/close/", views.close, name="close"),
    path("play/<slug:slug>/links/<slug:role>/", views.shared_link, name="link"),
    path("play/<slug:slug>/seats/<int:seat_id>/link/", views.seat_link, name="seat_link"),
]
