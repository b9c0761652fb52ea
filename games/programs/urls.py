from django.urls import path

from . import views

app_name = "programs"
urlpatterns = [
    path("account/tokens/", views.make, name="make"),
    path("account/tokens/revoke/", views.revoke, name="revoke"),
]
