"""The real settings, but each process keeps its broadcasts to itself."""

from rummy_site.settings import *  # noqa: F403

CHANNEL_LAYERS = {"default": {"BACKEND": "rummy_site.layers.SingleProcessLayer"}}
