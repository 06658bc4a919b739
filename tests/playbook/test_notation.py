import random

import pytest

from playbook.notation import read_notation
from playbook.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2d6+1", "2d6+1"),
        (" D6 ", "1d6"),
        ("1d8 + 1d6 − 2 - 1 + 5", "1d8+1d6+2"),
        ("3-1d4-1d6", "-1d4-1d6+3"),
        ("-1d4+2d10", "-1d4+2d10"),
        ("100d100-1000", "100d100-1000"),
    ],
)
def test_a_roll_is_read(typed, read):
    assert str(read_notation(typed)) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(
            (typed, "is not a roll")
            for typed in ("", "7", "2d", "2d6 1", "2d6d6", "0d6", "1d0", "1d6x", "(1d6)")
        ),
        ("60d6+41d4", "101 dice"),
        ("999999999999d6", "100 at most"),
        ("1d1", "from 2 to 100 sides"),
        ("1d101", "from 2 to 100 sides"),
        ("1d6-1001", "1,000 at most"),
        ("1d6+" * 10 + "1", "40 characters"),
    ],
)
def test_anything_else_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_notation(typed)


def test_any_jumble_is_refused_or_reads_back_the_same():
    chance, read = random.Random(1), 0
    for _ in range(150):
        typed = "".join(chance.choices(["d", "2d6", "d8", "+", "+", "-", "3", " "], k=chance.randint(1, 6)))
        try:
            handful = read_notation(typed)
        except Refusal:
            continue
        read += 1
        assert read_notation(str(handful)) == handful
    assert read > 10
