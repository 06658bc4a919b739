from django import template

from battles.stories.markdown import story_html

register = template.Library()
register.filter("story", story_html)
