from django.urls import path

from . import views

app_name = "games"
urlpatterns = [
    path("matches/", views.history, name="history"),
    path("matches/<slug:slug>/", views.result, name="match"),
    path("matches/<slug:slug>/post/", views.post, name="post"),
    path("matches/<slug:slug>/record.json", views.download_record, name="record"),
]
