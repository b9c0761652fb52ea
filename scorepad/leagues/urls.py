from django.urls import path

from .views import standings

app_name = "leagues"
urlpatterns = [path("leagues/<slug:slug>/", standings.page, name="standings")]
