from django.urls import path

from .views import account, downloads, imports, league, restore

app_name = "exchange"
urlpatterns = [
    path("leagues/<slug:slug>/exchange/", league.page, name="league"),
    path("leagues/<slug:slug>/exchange/site-address/", league.set_feed, name="set_feed"),
    path("leagues/<slug:slug>/export/<str:name>", downloads.download, name="download"),
    path("leagues/<slug:slug>/import/", league.upload, name="upload"),
    path("leagues/<slug:slug>/import/<int:pk>/", imports.preview, name="preview"),
    path("leagues/<slug:slug>/import/<int:pk>/confirm/", imports.confirm, name="confirm"),
    path("leagues/<slug:slug>/import/<int:pk>/discard/", imports.discard, name="discard"),
    path("leagues/<slug:slug>/import/<int:pk>/undo/", imports.undo, name="undo"),
    path("imports/<int:pk>/", imports.progress, name="progress"),
    path("restore/", restore.page, name="restore"),
    path("feed/<str:token>/", downloads.feed, name="feed"),
    path("account/data/", account.download, name="own_data"),
    path("account/delete/", account.delete, name="delete_account"),
]
