from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from battles.models import Panel, Photo, Story
from battles.stories.markdown import story_html
from ledger import gateway
from tests.support.open_forms import OpenForm

SITE = "/c/border-war/"
BATTLE = f"{SITE}battles/battle-1/"
TELL = f"{BATTLE}story/"
API = "/api/v1/campaigns/border-war/"
JSON = "application/json"


@pytest.fixture
def club(war):
    war.assault("lions", "ash-hold", ["leona"])
    war.teller = war.member("ana", factions=["lions"])
    war.ana, war.dan = war.client(war.teller), war.client(war.member("dan", factions=["dragons"]))
    war.fan, war.boss = war.client(war.member("fan", "spectator")), war.client()
    return war


def picture(colour="red", size=(800, 600)):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return SimpleUploadedFile(f"{colour}.png", file.getvalue())


def form_in(answer):
    page = BeautifulSoup(answer.content, "html.parser")
    boxes = page.select("main input[type=hidden], main input[type=text], main textarea[name]")
    return {box["name"]: box.get("value", box.text.strip()) for box in boxes}


def boxes(form):
    """The keys of an editor's panels, in order."""
    return [row["data-key"] for row in form.form.select(".editor-rows > li")]


def key_of(photo):
    return Panel.objects.get(photo=photo).key


def write(client, address=TELL, text=None, captions=(), **typed):
    """Type in the editor's first box of words, and in captions by their photos' ids. Then publish, or save."""
    form = OpenForm.having(client, address, "story")
    if text is not None:
        typed[form.form.select_one(".editor-row:not(.editor-photo) textarea")["name"]] = text
    return form.send(typed | {f"text.{key_of(photo)}": captions[photo] for photo in captions})


def send(client, address, **typed):
    return client.post(address, form_in(client.get(address)) | typed)


def texts():
    return [story.text for story in Story.objects.order_by("pk")]


def test_markdown_fetches_and_runs_nothing():
    html = story_html(
        "# Hi\n**b** <img src=x> ![the *tank*](https://example.com/p.png) [j](javascript:alert(1))"
    )
    link = '<a href="https://example.com/p.png" rel="nofollow noopener noreferrer">'
    assert (
        html
        == f"<h3>Hi</h3>\n<p><strong>b</strong> &lt;img src=x&gt; {link}the tank</a> [j](javascript:alert(1))</p>\n"
    )
    assert story_html("[![](x.png)](https://example.com/p.png)") == f"<p>{link}a picture</a></p>\n"


def test_each_tells_their_own_story_and_a_gm_edits_any(club):
    write(club.ana, text="We **won**")
    write(club.dan, text="They cheated")
    assert "We <strong>won</strong>" in club.fan.get(BATTLE).text
    anas = f"{TELL}{Story.objects.get(faction__key='lions').pk}/"
    assert club.dan.post(anas, {"text": "No"}).status_code == 403
    assert club.fan.post(TELL, {"text": "No"}).status_code == 403
    write(club.boss, anas, text="We drew")
    assert texts() == ["We drew", "They cheated"]
    write(club.boss, anas, discard="1")
    assert texts() == ["They cheated"]
    with gateway.locked(club.campaign.pk) as books:
        books.campaign.archived = True
        books.campaign.save()
    assert write(club.dan, text="Later").status_code == 409
    assert TELL not in club.dan.get(BATTLE).text
    assert texts() == ["They cheated"]


def test_two_writers_lose_nothing_silently(club):
    write(club.ana, text="First", photos=[picture()])
    photo, opened = Photo.objects.get().pk, OpenForm.having(club.ana, TELL, "story")
    words, shot, _ = boxes(opened)
    write(club.boss, f"{TELL}{Story.objects.get().pk}/", "Second", {photo: "Wall"}, move=f"up.{shot}")
    assert opened.send().status_code == 302
    assert [each.text for each in Panel.objects.all()] == ["Wall", "Second"]
    clash = opened.send({f"text.{words}": "Third", f"text.{shot}": "Moat"})
    assert (clash.status_code, texts()) == (409, ["Second"])
    asked = opened.then(clash)
    assert [each.text for each in asked.form.select(".error q")] == ["Wall", "Second"]
    asked.send()
    assert (texts(), Photo.objects.get().caption) == (["Third"], "Moat")
    assert opened.send({f"remove.{words}": "on"}).status_code == 409
    assert opened.send(discard="1").status_code == 409
    assert texts() == ["Third"]


def test_a_results_story_neither_doubles_nor_overwrites(club):
    def report(story, **fields):
        club.do("report-result", club.teller, faction="lions", story=story, **fields)
        return texts()

    def version():
        return form_in(club.ana.get(f"{BATTLE}result/"))["story_version"]

    report("Frist")
    assert report("First") == ["First"]
    opened = version()
    write(club.ana, text="Polished")
    assert report("First", story_version=opened) == ["Polished"]
    assert report("More", story_version=opened) == report("More") == ["Polished\n\nMore"]
    assert report("Anew", story_version=version()) == ["Anew"]


def test_a_bad_file_is_named_and_the_words_are_kept(club):
    files = [picture(), SimpleUploadedFile("army.jpg", b"a list")]
    refused = write(club.ana, text="A saga", photos=files)
    assert refused.status_code == 400
    assert "“army.jpg”: This file is not a JPEG" in refused.text
    assert "A saga" in form_in(refused).values()
    assert (texts(), Photo.everything.count()) == ([], 0)


def test_spectators_see_a_photo_only_while_it_is_approved(club):
    write(club.ana, photos=[picture(), picture("blue"), picture()])
    red, blue = Photo.objects.order_by("pk")
    address = f"{SITE}photos/{red.pk}.jpg"
    served = club.dan.get(address)
    assert (served.content, served["Cache-Control"]) == (bytes(red.image), "private, no-cache")
    assert club.dan.get(address, headers={"If-None-Match": served["ETag"]}).status_code == 304
    assert club.fan.get(address).status_code == 404
    assert club.ana.post(f"{SITE}photos/", {"photo": red.pk}).status_code == 403
    assert club.dan.post(f"{TELL}{red.panel.story_id}/", {"story": "", "discard": "1"}).status_code == 403
    club.boss.post(f"{SITE}photos/", {"photo": red.pk})
    assert club.fan.get(address).status_code == 200
    assert f"/{blue.pk}.jpg" not in club.fan.get(BATTLE).text
    write(club.boss, f"{TELL}{red.panel.story_id}/", withhold=key_of(red))
    assert club.fan.get(address, headers={"If-None-Match": served["ETag"]}).status_code == 404


def offered(client, address=f"{SITE}photos/"):
    """Each photo on an approval page, and whether it is ticked."""
    boxes = BeautifulSoup(client.get(address).content, "html.parser").select("input[name=photo]")
    return {int(box["value"]): box.has_attr("checked") for box in boxes}


@pytest.mark.parametrize(
    "withhold",
    [
        lambda gm, pk: gm.post(f"{SITE}photos/", {"photo": pk, "withhold": ""}),
        lambda gm, pk: write(gm, f"{TELL}{Story.objects.get().pk}/", withhold=key_of(pk)),
        lambda gm, pk: gm.patch(f"{API}photos/{pk}/", {"approved": False}, JSON),
    ],
)
def test_players_only_lasts_until_a_gm_says_otherwise(club, withhold):
    write(club.ana, photos=[picture(), picture("blue")])
    red, blue = Photo.objects.order_by("pk").values_list("pk", flat=True)
    assert offered(club.boss) == {red: False, blue: False}
    withhold(club.boss, red)
    write(club.ana, captions={red: "Look again"})
    assert offered(club.boss) == {blue: False}
    club.boss.post(f"{SITE}photos/", {"photo": [red, blue]})  # from a page drawn before
    assert [each["id"] for each in club.fan.get(f"{API}photos/").json()["results"]] == [blue]

    exported = b"".join(club.boss.get(f"{API}export/").streaming_content)
    slug = club.boss.post("/api/v1/campaigns/import/", exported, JSON).json()["slug"]
    assert offered(club.boss, f"/c/{slug}/photos/") == {}

    kept = f"{SITE}photos/?list=players-only"
    assert offered(club.boss, kept) == {red: False}
    club.boss.post(kept, {"photo": red})
    assert club.fan.get(f"{SITE}photos/{red}.jpg").status_code == 200


def test_a_changed_caption_goes_back_for_approval(club):
    write(club.ana, photos=[picture()])
    pk = Photo.objects.get().pk
    for change in (
        lambda: write(club.ana, captions={pk: "Tom,\r\nof 3 Elm Road"}),
        lambda: club.ana.patch(f"{API}photos/{pk}/", {"caption": "Tom, of 5 Elm Road"}, JSON),
    ):
        send(club.boss, f"{SITE}photos/", photo=pk)
        write(club.ana, text="The caption is as it was")
        assert offered(club.boss) == {}
        change()
        assert "Elm Road" not in club.fan.get(BATTLE).text
        assert offered(club.boss) == {pk: False}

    seen = form_in(club.boss.get(f"{SITE}photos/"))
    write(club.ana, captions={pk: "Slipped in"})
    assert "became “Slipped in”" in club.boss.post(f"{SITE}photos/", seen | {"photo": pk}).text
    assert not Photo.objects.get().approved
    send(club.boss, f"{SITE}photos/", photo=pk)
    write(club.boss, f"{TELL}{Story.objects.get().pk}/", captions={pk: "The GM’s own words"})
    assert Photo.objects.get().approved


def test_the_briefing_shows_the_layout_without_a_query_for_each_photo(club):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert "The <em>moat</em>" in club.ana.get(BATTLE).text
        return len(made)

    club.do("edit", battlefield="ash-hold", notes="The *moat*")
    few = queries()
    place = f"{SITE}battlefields/ash-hold/"
    send(club.dan, f"{place}photos/", photos=[picture(), picture("blue")], caption="From above")
    write(club.dan, text="Ours", photos=[picture()])
    assert queries() == few + 2 <= 12  # one for all the stories, and one for the layout
    assert "From above" in club.ana.get(BATTLE).text
    assert "From above" in club.ana.get(place).text


def test_a_gm_corrects_the_date_and_can_undo_that(club):
    assert club.refused("date-battle", battle="battle-1", played_on=None).code == "wrong-phase"
    club.do("report-result", conceded=["lions"], played_on="2026-03-14")
    before, sent = club.dump(), {"command": "date-battle", "battle": "battle-1", "played_on": "2026-04-01"}
    assert club.ana.post(BATTLE, sent).status_code == 403
    club.boss.post(BATTLE, sent)
    assert "1 April 2026" in club.fan.get(BATTLE).text
    club.do("undo")
    assert club.dump() == before


def test_stories_and_photos_through_the_api(club):
    stories = f"{API}battles/battle-1/stories/"
    story = club.ana.post(stories, {"text": "*Ha*"}, JSON).json()
    assert club.fan.get(stories).json()["results"] == [story]
    assert (story["faction"], story["html"]) == ("lions", "<p><em>Ha</em></p>\n")
    assert club.ana.post(stories, {"text": "Ho"}, JSON).json()["code"] == "stale"
    one = f"{API}stories/{story['id']}/"
    assert club.boss.put(one, {"text": "Ho", "version": story["version"]}, JSON).json()["text"] == "Ho"
    assert [each.delete(one).status_code for each in (club.dan, club.ana, club.ana)] == [403, 204, 404]

    upload = f"{API}battlefields/ash-hold/photos/"
    assert "multipart" in club.ana.post(upload, {}, JSON).json()["message"]
    [photo] = club.ana.post(upload, {"photos": [picture()], "caption": "Gate"}).json()
    assert (photo["battle"], photo["battlefield"], photo["caption"]) == (None, "ash-hold", "Gate")
    assert club.fan.get(f"{API}photos/").json()["results"] == []
    one = f"{API}photos/{photo['id']}/"
    assert club.ana.patch(one, {"approved": True}, JSON).status_code == 403
    approved = club.boss.patch(one, {"approved": True}, JSON).json()
    assert club.fan.get(f"{API}photos/?battlefield=ash-hold").json()["results"] == [approved]
    assert club.fan.get(photo["image"], headers={"Accept": "image/jpeg"})["Content-Type"] == "image/jpeg"
    assert [each.delete(one).status_code for each in (club.fan, club.dan, club.ana)] == [403, 403, 204]
