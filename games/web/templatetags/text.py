from django import template

from games.web import text

register = template.Library()
register.filter("digits", text.digits)
register.filter("day", text.day)
register.filter("bdi", text.bdi)
