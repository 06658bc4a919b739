"""Django's `{% url %}`, answered from `ledger.routes` where it can be. Every template has it built in."""

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.urls import NoReverseMatch
from django.utils.html import escape

from ledger.routes import router

register = template.Library()


def route_in(context: template.Context, name: str, *parts: object) -> str:
    held = vars(context)
    if "router" not in held:
        held["router"] = router()
    return str(held["router"](name, *map(str, parts)))


class RememberedURL(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        name = self.view_name.resolve(context)
        # A namespace depends on the page that asks.
        if self.kwargs or not isinstance(name, str) or ":" in name:
            return super().render(context)
        try:
            address = route_in(context, name, *[part.resolve(context) for part in self.args])
        except NoReverseMatch:
            return super().render(context)
        if self.asvar:
            context[self.asvar] = address
            return ""
        return escape(address) if context.autoescape else address


@register.tag
def url(parser: Parser, token: Token) -> RememberedURL:
    plain = defaulttags.url(parser, token)
    return RememberedURL(plain.view_name, plain.args, plain.kwargs, plain.asvar)
