import pytest
from django.urls import get_resolver
from rest_framework.serializers import DictField, ListField

from ledger.fields import ByKey, Fields, Several, Whole, fields_of, read
from playbook.refusal import Refusal


class Hand(Fields):
    cards = Several(child=Whole(), max_length=3)


def test_a_list_is_counted_before_its_items_are_read():
    assert read(Hand, {"cards": [1, 2, 3]}) == {"cards": [1, 2, 3]}
    with pytest.raises(Refusal, match="Cards: This holds 4 items, and the most is 3"):
        read(Hand, {"cards": ["not a number"] * 4})


def descendants(parent):
    return [each for child in parent.__subclasses__() for each in [child, *descendants(child)]]


def test_every_field_that_checks_many_items_counts_them_first():
    assert get_resolver().url_patterns  # loading the routes declares every field
    checking = [
        (f"{fields.__name__}.{name}", field)
        for fields in descendants(Fields)
        for name, field in fields_of(fields).items()
        if isinstance(field, ListField | DictField) and not field.child.allow_null
    ]
    assert len(checking) > 20
    assert [name for name, field in checking if not isinstance(field, Several | ByKey)] == []
