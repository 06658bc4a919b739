import pytest

from playbook.articles import opening, the_faction, the_place


@pytest.mark.parametrize("name", ["Iron Legion", "Lions", "Order of the Stud", "Space PIRATES"])
def test_a_body_of_people_takes_the(name):
    assert the_faction(name) == f"the {name}"


@pytest.mark.parametrize("name", ["The Lions", "Mordor", "Atlantis", "Ulf’s Raiders", "of", "Son of Dragons"])
def test_any_other_faction_is_as_it_was_typed(name):
    assert the_faction(name) == name


def test_only_a_plain_place_takes_the():
    names = ["Lighthouse", "Old Mill", "Ash Hold", "Skull Island", "The Old Mill", "the Pit"]
    assert list(map(the_place, names)) == ["the Lighthouse", "the Old Mill", *names[2:]]


def test_a_name_keeps_its_own_first_letter():
    assert [opening("the Lions won"), opening("xXx won")] == ["The Lions won", "xXx won"]
