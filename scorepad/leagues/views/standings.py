from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ..access import for_viewers
from ..models import League


@for_viewers
def page(request: HttpRequest, league: League) -> HttpResponse:
    return render(request, "leagues/layout.html", {"league": league})
