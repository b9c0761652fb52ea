from django.urls import path

from . import views

app_name = "push"
urlpatterns = [
    path("notifications/key/", views.key, name="key"),
    path("notifications/on/", views.turn_on, name="on"),
    path("notifications/off/", views.turn_off, name="off"),
    path("notifications/test/", views.try_out, name="test"),
]
