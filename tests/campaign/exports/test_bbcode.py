"""BBCode as a phpBB forum takes it: its default tags, its quote depth, and its length."""

import html
import re
from random import Random

import pytest

from campaign.exports.blocks import Bullets, Heading, Picture, StoryBlock
from campaign.exports.writers import bbcode
from campaign.exports.writers.bbcode_parts import packed

# `$default_definitions` in phpBB's phpbb/textformatter/s9e/factory.php.
DEFAULT_TAGS = {
    "attachment",
    "b",
    "code",
    "color",
    "email",
    "flash",
    "i",
    "img",
    "list",
    "*",
    "quote",
    "size",
    "u",
    "url",
}
TAG = re.compile(r"\[(/?)(\w+|\*)(?:=[^]\s]*)?]")
MARKUP = ["~~struck~~", "**bold [s]x[/s]**", "*a [link](https://example.org/[x]) here*", "\n\n> > > > > deep"]
MARKUP += [
    "\n\n- one\n- two\n  1. three",
    "\n\n    code & <more>\n\n",
    "\n\n|a|b|\n|-|-|\n|c|d|\n\n",
    "\n# Head\n",
]


def words_of(post):
    """What a forum shows of a post, without its spaces. Every tag must be a default one, and closed in order."""
    opened = []
    for closes, name in TAG.findall(post):
        assert name in DEFAULT_TAGS
        if closes:
            assert opened.pop() == name
        elif name == "*":
            assert opened[-1] == "list"
        else:
            opened.append(name)
            assert opened.count("quote") <= 3
    assert not opened
    return "".join(TAG.sub("", post).split())


@pytest.mark.parametrize("seed", range(8))
def test_a_passage_that_is_too_long_is_cut_between_tags_and_loses_nothing(seed):
    dice = Random(seed)
    story = " ".join(dice.choices([*MARKUP, "word", "[" * 30, '"&' * 60], k=80))
    [whole] = bbcode.parts([StoryBlock("[url]", story)])
    posts = list(packed([whole], 1500))
    assert len(posts) > 2 and all(len(html.escape(post)) <= 1500 for post in posts)
    assert "".join(map(words_of, posts)) == words_of(whole)


def test_a_long_report_is_divided_between_panels_at_60000_characters():
    blocks = []
    for turn in range(30):
        blocks.append(Heading(3, f"Turn {turn}"))
        address = "https://wars.example.org/b/k/1.jpg"
        blocks += [Picture(f"Start {'x' * 1500} end", bytes, address=address, small_address=address)] * 3
    posts = list(bbcode.parts(blocks))
    assert len(posts) == 3 and all(57_000 < len(post) <= 60_000 for post in posts[:2])
    assert all(post.startswith(("[b]", "[url")) and post.endswith("end[/i]") for post in posts)
    assert sum(post.count("[img]") for post in posts) == 90
    assert (
        re.split(r"\s*-+ Part \d: start a new post here -+\s*", "".join(bbcode.write("", blocks)).strip())
        == posts
    )


def test_the_worst_panels_still_fit():
    blocks = [StoryBlock("", "[" * 9000), StoryBlock("", f"{'*' * 900}a{'*' * 900}"), Bullets(["y" * 70_000])]
    blocks.append(StoryBlock("", f"~~gone~~ [far](https://example.org/{'龍' * 9000})"))
    posts = list(bbcode.parts(blocks))
    assert all(len(post) <= 60_000 for post in posts)
    assert "".join(map(words_of, posts)) == f"{'[' * 9000}a{'y' * 70_000}~~gone~~far"
