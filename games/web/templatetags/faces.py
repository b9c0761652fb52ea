from django import template

from games.web.faces import face

register = template.Library()
register.simple_tag(face)
