"""The panel editor, as a form with no script, and as its script sends it."""

import pytest
from django.http import QueryDict

from battles.models import Panel, Photo, Story
from battles.stories import editor
from battles.stories.editor_form import checked, merged
from playbook.refusal import Refusal
from tests.battles.stories import test_report_pages
from tests.battles.stories.test_report_pages import BATTLE, TELL, boxes, picture, write
from tests.support.open_forms import OpenForm
from tests.support.panels import published_turn

club = test_report_pages.club


def stored():
    return [(each.text, bool(each.photo_id)) for each in Panel.objects.all()]


def in_background(client, **fields):
    return client.post(TELL, {"story": "", "drafting": "1", **fields}, headers={"X-Panels": "1"})


def test_a_draft_is_written_reordered_and_published_with_no_script(club):
    form = OpenForm.having(club.ana, TELL, "story")
    assert "nothing to publish" in form.send().text and not Story.everything.exists()
    [words] = boxes(form)
    for _ in range(2):  # the first answer was lost
        assert (
            form.send({f"text.{words}": "Dawn", "photos": [picture(), picture("tan")]}, save="").url == TELL
        )
    form = OpenForm.having(club.ana, TELL, "story")
    _, red, tan, more = boxes(form)
    moved = form.send({f"text.{tan}": "Sand", f"text.{more}": "Dusk"}, move=f"up.{tan}")
    assert moved.url == f"{TELL}#panel-{tan}"
    assert stored() == [("Dawn", False), ("Sand", True), ("", True), ("Dusk", False)]
    assert "Dawn" not in club.dan.get(BATTLE).text + club.boss.get(TELL).text
    assert club.boss.get(f"{TELL}{Story.everything.get().pk}/").status_code == 404

    form = OpenForm.having(club.ana, TELL, "story")
    for bad, cause in [("x" * 2001, "2,000 characters, and panel 2"), ("a\0", "NUL")]:
        refused = form.send({f"text.{tan}": bad, f"text.{more}": "Night"})
        assert cause in refused.text and form.then(refused)[f"text.{more}"] == "Night"
    for _ in range(2):
        assert form.send({f"remove.{red}": "on"}).url == f"{BATTLE}#report"
    assert stored() == [("Dawn", False), ("Sand", True), ("Dusk", False)]
    assert (Photo.everything.get().caption, Story.objects.get().faction.key) == ("Sand", "lions")

    # A second phone, which still shows the draft, changes nothing that the others can read.
    late = {"order": tan, f"was.{tan}": "Sand", f"text.{tan}": "Half a wor"}
    for fields in (late, {"photos": picture("blue")}):
        assert in_background(club.ana, **fields).json()["code"] == "stale"
    assert len(stored()) == 3 and "Half a wor" not in club.dan.get(BATTLE).text


@pytest.mark.slow
def test_forty_photos_go_at_once_or_one_by_one_and_none_is_stored_twice(club):
    def photos(count):
        return [picture((6 * number, 0, 0), (8, 6)) for number in range(count)]

    assert "at most 40 photos at once" in write(club.dan, photos=photos(41)).text
    assert write(club.dan, photos=photos(40)).status_code == 302
    answers = [in_background(club.ana, photos=each, key=f"k{n}").json() for n, each in enumerate(photos(40))]
    assert [each["key"] for each in answers] == [f"k{n}" for n in range(40)]
    assert in_background(club.ana, photos=photos(1), key="again").json() == answers[0]
    assert (Photo.objects.count(), Photo.everything.count()) == (40, 80)
    OpenForm.having(club.ana, TELL, "story").send(discard="1")
    assert (Story.everything.count(), Photo.everything.count()) == (1, 40)


def test_a_long_turn_is_corrected_a_page_at_a_time_but_never_removed(club, monkeypatch):
    monkeypatch.setattr(editor, "PER_PAGE", 2)
    monkeypatch.setattr(editor, "MOST_AT_ONCE", 1)
    address = f"{TELL}{published_turn(club.books_for(club.teller), club.battle(), 1, 4).pk}/"
    assert club.dan.get(address).status_code == 403
    form = OpenForm.having(club.ana, f"{address}?page=2", "story")
    first, second = boxes(form)
    form.send({f"text.{second}": "Mended"}, move=f"up.{first}")
    assert [text for text, _ in stored()] == ["1.0", "1.2", "1.1", "Mended", "1.4"]
    assert "not removed" in form.send(discard="1").text


@pytest.mark.parametrize(
    ("now", "sent", "expected"),
    [
        ("a b c", "was=a+b+c&order=c&order=a&order=b", "c a b"),
        ("c b a", "was=a+b+c&order=a&order=b&order=c", "c b a"),
        ("a b c d", "was=a+b+c&order=b&order=a&order=c", "b a c d"),
        ("a b c", "was=a+b&order=c&order=a&order=b", "c a b"),
        ("a b c", "was=&order=b&order=a", "b a c"),
        ("b a", "was=a+b&order=n&order=a&order=b&text.n=n", "b n a"),
        ("a", "was=a+b&order=a&order=b&was.b=b&text.b=b", "a"),
        ("a", "was=a+b&order=a&order=b&was.b=b&text.b=x", None),
        # The page never heard that "a" had arrived.
        ("a", "was=a&order=a&was.a=old&was.a=a&text.a=new", "new"),
        ("a", "was=a&order=a&was.a=old&was.a=a&text.a=old", "old"),
        ("a", "was=a&order=a&was.a=old&text.a=old", "a"),
        ("a", "was=a&order=a&was.a=old&text.a=new", None),
    ],
)
def test_each_change_comes_from_whoever_made_it(now, sent, expected):
    rows = merged([Panel(pk=1, key=each, text=each) for each in now.split()], QueryDict(sent))
    if expected is None:
        with pytest.raises(Refusal, match="changed elsewhere"):
            checked(rows)
    else:
        assert " ".join(panel.text for panel in checked(rows)) == expected
