from django.urls import path

from . import link_views

app_name = "accounts"
urlpatterns = [
    path("j/<str:token>/", link_views.open_link, name="link"),
]
