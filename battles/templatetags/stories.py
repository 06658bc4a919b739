from django import template

from battles.stories import story_html

register = template.Library()
register.filter("story", story_html)
