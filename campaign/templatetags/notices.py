"""`{% load notices %}`: whether the GM's desk should warn of a failing channel."""

from django import template

from campaign.notices.choices import is_failing

register = template.Library()
register.filter("has_failing_channel", is_failing)
