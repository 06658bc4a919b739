"""A form's controls, read from its HTML: what a browser would send, and the words that a person sees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import zip_longest

from selectolax.lexbor import LexborHTMLParser, LexborNode

Values = dict[str, list[str]]  # by name; a box that is not ticked has an empty list
SENT = "input[name]:not([disabled], [type=file]), select[name]:not([disabled]), textarea[name]"
TICKS = ("checkbox", "radio")


class Controls:
    def __init__(self, html: str) -> None:
        self.page = LexborHTMLParser(html)
        self.named: dict[str, list[LexborNode]] = defaultdict(list)
        for control in self.page.css(SENT):
            self.named[_attribute(control, "name")].append(control)
        self.values: Values = {
            name: [text for each in controls for text in _sent(each)] for name, controls in self.named.items()
        }

    @cached_property
    def groups(self) -> dict[str, LexborNode]:
        """Each `data-together`: the names, or names' beginnings, of controls that make one answer."""
        return {_attribute(each, "data-together"): each for each in self.page.css("[data-together]")}

    def is_a(self, name: str, type: str) -> bool:
        return any(_type(each) == type for each in self.named.get(name, ()))

    def is_seen(self, name: str) -> bool:
        return any(_type(each) != "hidden" for each in self.named.get(name, ()))

    def title(self, answer: str) -> str:
        """What a person would call a control, or a group of them."""
        if group := self.groups.get(answer):
            return _heading(group)
        if not self.is_seen(answer):
            return ""
        return ": ".join(filter(None, [_heading(self.named[answer][-1]), self._label(answer)]))

    def words(self, values: Values, other: Values, was: Values) -> list[str]:
        """One answer as lines of text, with what tells it from the other."""
        if len(values) == 1:
            return [self._said(*next(iter(values.items())))]
        seen = [name for name in values if self.is_seen(name)]
        if seen and all(len(self.named[name]) > 1 for name in seen) and not self.is_a(seen[0], "checkbox"):
            return list(self._counted_lines({name: values[name] for name in seen}))
        gone = [name for name, texts in values.items() if name not in self.named and any(texts)]
        told = [name for name in gone if values[name] != was[name] or name.endswith(".name")]
        told += [name for name in seen if values[name] != other[name]]
        return [f"{self._label(name)}: {self._said(name, values[name]) or 'blank'}" for name in told]

    def _counted_lines(self, columns: Values) -> Iterator[str]:
        """Repeated controls, as “2 Destroyed”. The first of each line is a count."""
        for count, *rest in zip_longest(*columns.values(), fillvalue=""):
            if count.strip("0 "):
                cells = [
                    self._option(name, text) if self.is_a(name, "select") else f"{_last(name)} {text}"
                    for name, text in zip(list(columns)[1:], rest, strict=True)
                    if text.strip("0 ")
                ]
                yield f"{count} {', '.join(cells)}"

    def _said(self, name: str, texts: Sequence[str]) -> str:
        ticks = [each for each in self.named.get(name, ()) if _type(each) == "checkbox"]
        if len(ticks) == 1:
            return "yes" if _value(ticks[0]) in texts else "no"
        return ", ".join(self._option(name, text) for text in texts)

    def _option(self, name: str, value: str) -> str:
        for control in self.named.get(name, ()):
            for option in control.css("option"):
                if _value(option) == value:
                    return _text(option)
            if _type(control) in TICKS and _value(control) == value:
                return self._label_of(control) or value
        return value

    def _label(self, name: str) -> str:
        if self.is_a(name, "radio"):
            return ""  # its fieldset's legend is the question
        labels = map(self._label_of, self.named.get(name, ()))
        return next(filter(None, labels), _last(name).capitalize())

    def _label_of(self, control: LexborNode) -> str:
        if label := _attribute(control, "aria-label"):
            return label
        own = _attribute(control, "id")
        labels = [each for each in self.page.css("label[for]") if _attribute(each, "for") == own]
        labels += [each for each in _outwards(control) if each.tag == "label"]
        return _text(labels[0]) if labels else ""


def _last(name: str) -> str:
    return name.rpartition(".")[2].replace("_", " ")


def _attribute(node: LexborNode, name: str) -> str:
    return node.attributes.get(name) or ""


def _type(control: LexborNode) -> str:
    if control.tag == "select" and "multiple" in control.attrs:
        return "checkbox"  # it answers as a row of them does
    return _attribute(control, "type") or control.tag or ""


def _sent(control: LexborNode) -> list[str]:
    if _type(control) not in TICKS:
        return [_value(control)]
    return list(map(_value, control.css("[checked], [selected]")))


def _value(control: LexborNode) -> str:
    if control.tag == "textarea":
        return control.text()
    if control.tag == "select":
        option = control.css_first("option[selected]") or control.css_first("option")
        return _value(option) if option else ""
    if "value" in control.attrs:
        return _attribute(control, "value")
    if control.tag == "option":
        return " ".join(control.text().split())
    return "on" if _type(control) in TICKS else ""


def _outwards(node: LexborNode | None) -> Iterator[LexborNode]:
    while node and node.tag != "body":
        yield node
        node = node.parent


def _heading(node: LexborNode) -> str:
    """The name of the nearest box round a node."""
    for box in _outwards(node):
        is_group = _attribute(box, "role") == "group"
        if is_group and (label := _attribute(box, "aria-label")):
            return label
        is_box = is_group or box.tag in ("fieldset", "tr") or "card" in _attribute(box, "class").split()
        if is_box and (heading := box.css_first("legend, h2, h3, th")):
            return _text(heading)
    return ""


def _text(node: LexborNode) -> str:
    plain = LexborHTMLParser(node.inner_html or "")
    for ornament in plain.css("svg, .rule, small"):
        ornament.decompose()
    return " ".join(plain.text().split())
