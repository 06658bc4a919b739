"""`playbook.names` in SQL, so that SQLite and PostgreSQL search and sort names as Python does.

`name__folded__contains="elan"` finds Élan, and `order_by(Natural("name"))` puts Tower 2 before Tower 10.
"""

import string
import unicodedata
from functools import cache
from typing import Any

from django.db.backends.signals import connection_created
from django.db.models import CharField, Func, TextField, Transform, Value
from django.db.models.functions import Collate, Replace

from playbook.names import DIGITS, folded, natural


def _call(function: str, *arguments: Any, **options: Any) -> Func:
    return Func(*arguments, function=function, output_field=TextField(), **options)


@cache
def _foldings() -> tuple[str, str, dict[str, str]]:
    """The two arguments of TRANSLATE, and the letters that become several. LOWER would depend on the locale."""
    letters = (chr(number) for number in range(1, 0x10000))
    plain = {each: folded(each) for each in letters if unicodedata.is_normalized("NFKD", each)}
    changed = {each: becomes for each, becomes in plain.items() if becomes != each}
    # TRANSLATE looks for each letter from the left, so the commonest come first; it drops those left over.
    single = {each: each for each in " " + string.ascii_lowercase + string.digits}
    single |= {each: becomes for each, becomes in changed.items() if len(becomes) == 1}
    dropped = "".join(each for each, becomes in changed.items() if not becomes)
    several = {each: becomes for each, becomes in changed.items() if len(becomes) > 1}
    return "".join(single) + dropped, "".join(single.values()), several


class Folded(Transform):
    lookup_name = function = "folded"
    bilateral = True

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        letters, plain, several = _foldings()
        text: Func = _call("NORMALIZE", self.lhs, template="%(function)s(%(expressions)s, NFKD)")
        for letter, becomes in several.items():
            text = Replace(text, Value(letter), Value(becomes), output_field=TextField())
        return compiler.compile(_call("TRANSLATE", text, Value(letters), Value(plain)))


class Natural(Func):
    function = "natural_key"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        text: Func = Folded(*self.get_source_expressions())
        for pattern, padded in (("([0-9]+)", "0" * DIGITS + r"\1"), (f"0*([0-9]{{{DIGITS},}})", r"\1")):
            text = _call("REGEXP_REPLACE", text, Value(pattern), Value(padded), Value("g"))
        return compiler.compile(Collate(text, "C"))


def _teach_sqlite(connection: Any, **_: Any) -> None:
    if connection.vendor == "sqlite":
        define = connection.connection.create_function
        define(Folded.function, 1, lambda text: text and folded(text), deterministic=True)
        define(Natural.function, 1, lambda text: text and natural(text), deterministic=True)


def install() -> None:
    CharField.register_lookup(Folded)
    TextField.register_lookup(Folded)
    connection_created.connect(_teach_sqlite)
