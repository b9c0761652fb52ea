from django.urls import path

from . import transfer_views, views

app_name = "codes"
urlpatterns = [
    path("code/", views.enter, name="enter"),
    path("code/current/", views.current, name="current"),
    path("code/arrive/", transfer_views.arrive, name="arrive"),
    path("account/devices/", transfer_views.offer, name="offer"),
    path("account/devices/answer/", transfer_views.answer, name="answer"),
    path("account/devices/sign-out/", transfer_views.sign_out_others, name="sign_out_others"),
]
