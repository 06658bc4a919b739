"""The API does all that the pages do.

A new page, or a new action of a form, needs a row in `api_twins.toml`, unless it only gives declared commands.
"""

import inspect
import re
import tomllib
from pathlib import Path

import pytest
from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

from campaign.development.orders import READERS, TYPES
from ledger.commands import COMMANDS
from tests.support import CHECKOUT
from tests.support.form_actions import actions_in, only_gives_commands
from tests.support.walking import routes

TABLE = tomllib.loads(Path(__file__).with_name("api_twins.toml").read_text(encoding="utf-8"))
TEMPLATES = CHECKOUT / "templates"


def pages():
    return {name for name, route in routes() if not route.startswith(("/api/", "/admin/"))}


def views(patterns):
    for each in patterns:
        yield from views(each.url_patterns) if isinstance(each, URLResolver) else [(each.name, each.callback)]


def read_template(name):
    return (TEMPLATES / name).read_text(encoding="utf-8")


def actions():
    """Each template's, as its name and the action."""
    sources = {
        path.relative_to(TEMPLATES).with_suffix("").as_posix(): path for path in TEMPLATES.rglob("*.html")
    }
    return {
        (name, action)
        for name, path in sources.items()
        if not name.startswith("admin/")
        for action in actions_in(path.read_text(encoding="utf-8"), COMMANDS)
    }


def check_listed(found, listed):
    new, gone = sorted(found - listed), sorted(listed - found)
    assert not (new or gone), (
        f"Give these an API route, and a row in api_twins.toml: {new}. Drop the rows of {gone}."
    )


def test_every_page_has_a_row():
    listed, view_of = set(TABLE["pages"]), dict(views(get_resolver().url_patterns))
    excused = {
        name
        for name in pages() - listed
        if only_gives_commands(inspect.getsource(view_of[name]), read_template, COMMANDS)
    }
    check_listed(pages() - excused, listed)


@pytest.mark.parametrize(
    ("old", "new", "excused"),
    [
        ("", "", True),
        ('submit(request, books, "hold-feast")', 'submit(request, books, "undeclared")', False),
        ('submit(request, books, "hold-feast")', 'submit(request, books, "hold-feast", toast=read)', False),
        ('submit(request, books, "hold-feast")', "Attempt()", False),
        ("<h1>", "{% for guest in guests %}{{ guest }}{% endfor %}<h1>", False),
        ("parts/refusal.html", "development/guests.html", False),
        ("<button ", '<button name="toast" ', False),
    ],
)
def test_the_manuals_page_needs_no_row_until_it_does_more(old, new, excused):
    manual = (CHECKOUT / "docs/contribute/adding-a-command.md").read_text(encoding="utf-8")
    assert old in manual
    blocks = re.findall(r"^```\w+\n(.*?)^```", manual.replace(old, new), re.DOTALL | re.MULTILINE)
    view, template = (next(each for each in blocks if mark in each) for mark in ("def feast(", "{% extends"))
    assert only_gives_commands(view, lambda name: template, ["hold-feast"]) == excused


def test_every_action_of_a_form_has_a_row():
    listed = {(name, action) for name, rows in TABLE["forms"].items() for action in rows}
    check_listed(actions(), listed)
    # The development page names its forms' commands in Python.
    assert {TYPES.get(name, name) for name in READERS} <= COMMANDS.keys()


def test_every_row_names_operations_of_the_openapi_document_or_a_reason():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    operations = [each["operationId"] for methods in paths.values() for each in methods.values()]
    rows = [*TABLE["pages"].values(), *(row for rows in TABLE["forms"].values() for row in rows.values())]
    named = {name for row in rows for name in row.split() or ["(blank)"]}
    assert named - set(operations) == TABLE["browsers_only"].keys()
    assert len(operations) == len(set(operations)) and COMMANDS.keys() <= set(operations)


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('<form method="post">{% command "feast" faction=x %}<button>Go</button></form>', {"feast"}),
        ('<form method="post">{% command "undo" %}<button name="undo">', {"undo"}),
        ('<form method="post">{% command "undo" %}<button>', set()),
        ('<form method="post"><button>A</button></form>' * 2, {"form", "form 2"}),
        (
            '<form method="post"><button>A</button><button name="do" value="burn:{{ x }}">',
            {"form", "do=burn"},
        ),
        ('<form method="post"><input type="hidden" name="action" value="pause"><button>', {"action=pause"}),
        ('{% ask_first "Drop" name="do" value="drop" %}<div hx-post="/x/">', {"do=drop", "hx-post"}),
        ('<button {% if a > b %}disabled{% endif %} name="pin" value="{{ x }}">', {"pin"}),
        ('<form><button name="as" value="zip"></form><button type="button" name="x">', set()),
    ],
)
def test_each_kind_of_action_is_found(source, found):
    assert actions_in(source, ["undo"]) == found
