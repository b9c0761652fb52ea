from typing import TYPE_CHECKING, Any

from django.contrib import admin

from games.web.admin_base import ReadOnly

from .models import Entry, League, Member, Season

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


@admin.register(League)
class LeagueAdmin(ReadOnly, ModelAdmin):
    list_display = ["name", "time_zone", "ranking", "created_at"]
    search_fields = ["name"]


@admin.register(Member)
class MemberAdmin(ReadOnly, ModelAdmin):
    list_display = ["player", "league", "retired"]
    list_select_related = ["player", "league"]
    search_fields = ["player__name", "league__name"]


@admin.register(Season)
class SeasonAdmin(ReadOnly, ModelAdmin):
    list_display = ["name", "league", "first_day", "last_day", "closed"]


@admin.register(Entry)
class EntryAdmin(ReadOnly, ModelAdmin):
    list_display = ["day", "league", "match", "finished", "excluded", "deleted"]
    search_fields = ["league__name", "record_id", "match__seats__player__name"]
