"""Every action that a form can take, read from the templates, so that no state of play need be reached."""

import ast
import re
import textwrap

COMMENT = re.compile(r"{#.*?#}")
# A tag's attributes may hold template tags, which may hold a “>”.
ATTRIBUTES = r"(?:{%.*?%}|[^>])*"
FORM = re.compile(rf"<form\b({ATTRIBUTES})>(.*?)(?:</form>|\Z)", re.DOTALL)
POSTS = re.compile(r'method="post"|hx-post', re.IGNORECASE)
BUTTON = re.compile(rf"<button\b({ATTRIBUTES})>|{{% ask_first (.*?)%}}", re.DOTALL)
# Hidden fields with these names say what a form does.
HIDDEN = re.compile(rf'<input type="hidden" (name="(?:action|do|deed|basket)"{ATTRIBUTES})>')
COMMAND = re.compile(r'{% command "?([\w.-]+)')
# What lets a template show more than its forms.
SHOWS_MORE = re.compile(r'{% (?:for |include(?:_cached)? (?!"parts/))')


def actions_in(source, declared):
    """The name in a `{% command %}`, unless it is a declared command, which has its route already; a button's name,
    with the word that begins its value; `form`, `form 2`… for those that have neither; and `hx-post`.
    """
    source = COMMENT.sub("", source)
    source = FORM.sub(lambda form: form[0] if POSTS.search(form[0]) else "", source)
    commands = (name for name in COMMAND.findall(source) if name not in declared)
    found = {*commands, *_named(source), *(["hx-post"] if "hx-post" in source else [])}
    nameless = sum(_has_a_nameless_action(form[2]) for form in FORM.finditer(source))
    return found | {f"form {number}".removesuffix(" 1") for number in range(1, nameless + 1)}


def only_gives_commands(view, read_template, declared):
    """Whether a view's source submits just declared commands, and its one template is just their forms."""
    nodes = list(ast.walk(ast.parse(textwrap.dedent(view))))
    submits = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "submit"]
    given = [getattr(each, "value", None) for call in submits for each in [*call.args[2:], *call.keywords]]
    texts = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
    templates = [read_template(name) for name in texts if name.endswith(".html")]
    if not given or any(name not in declared for name in given) or len(templates) != 1:
        return False
    (source,) = templates
    return bool(COMMAND.search(source)) and not SHOWS_MORE.search(source) and not actions_in(source, declared)


def _buttons(source):
    return [each for pair in BUTTON.findall(source) if 'type="button"' not in (each := "".join(pair))]


def _named(source):
    for attributes in [*_buttons(source), *HIDDEN.findall(source)]:
        if name := re.search(r'(?<![\w-])name="([a-z_-]+)', attributes):
            word = re.search(r'(?<![\w-])value="([a-z][a-z_-]*)', attributes)
            yield f"{name[1]}={word[1]}" if word else name[1]


def _has_a_nameless_action(form):
    if COMMAND.search(form) or HIDDEN.search(form):
        return False
    return not any(_named(form)) or any("name=" not in each for each in _buttons(form))
