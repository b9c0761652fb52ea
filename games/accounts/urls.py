from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import TemplateView

from . import link_views, passwords, views

app_name = "accounts"
urlpatterns = [
    path("j/<str:token>/", link_views.open_link, name="link"),
    path("account/", views.profile, name="profile"),
    path("account/picture/", views.change_avatar, name="avatar"),
    path("account/sign-up/", views.sign_up, name="sign_up"),
    path("account/sign-in/", views.SignInView.as_view(), name="sign_in"),
    path("account/sign-out/", LogoutView.as_view(), name="sign_out"),
    path("account/email/", views.change_email, name="email"),
    path("account/password/", passwords.change, name="password"),
    path("account/reset/", passwords.forgotten, name="reset"),
    path(
        "account/reset/sent/",
        TemplateView.as_view(template_name="accounts/reset_sent.html"),
        name="reset_sent",
    ),
    path("account/reset/<uidb64>/<token>/", passwords.ResetView.as_view(), name="reset_confirm"),
]
