from django.urls import path

from .views import corrections, device, outbox, pages

app_name = "pad"
urlpatterns = [
    path("pad/", pages.new, name="new"),
    path("pad/device/", device.holdings, name="device"),
    path("pad/<slug:slug>/", pages.sheet, name="sheet"),
    path("pad/<slug:slug>/tv/", pages.tv, name="tv"),
    path("pad/<slug:slug>/history/", pages.history, name="history"),
    path("pad/<slug:slug>/rematch/", pages.rematch, name="rematch"),
    path("pad/<slug:slug>/rounds/", outbox.save_round, name="rounds"),
    path("pad/<slug:slug>/changes/", outbox.save_change, name="changes"),
    path("pad/<slug:slug>/start/", outbox.start, name="start"),
    path("pad/<slug:slug>/state/", device.state, name="state"),
    path("pad/<slug:slug>/players/", corrections.players, name="players"),
    path("pad/<slug:slug>/details/", corrections.details, name="details"),
    path("pad/<slug:slug>/result/", corrections.result, name="result"),
    path("pad/<slug:slug>/links/<slug:role>/", corrections.renew_link, name="renew_link"),
    path("pad/<slug:slug>/delete/", corrections.delete, name="delete"),
    path("offline/<slug:shell>/", device.shell, name="shell"),
    path("service-worker.js", device.worker, name="worker"),
]
