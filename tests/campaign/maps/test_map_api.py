"""Arranging the map through the API."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.fuzz_world import photo
from tests.support.walking import JSON

MAP = "/api/v1/campaigns/border-war/map/"


def points(answer):
    return {each["key"]: each["at"] for each in answer.json()["places"]}


def test_a_gm_arranges_it_and_every_member_sees_it(war):
    gm, ann = war.client(), war.client(war.member("ann", factions=["lions"]))
    first = points(ann.get(MAP))

    def move(client=gm, **places):
        return client.post(f"{MAP}places/", {"places": places}, JSON)

    assert points(move(dojo=[900, -300])) == points(ann.get(MAP)) == first | {"dojo": [900, -300]}
    assert "would hide each other" in move(dojo=first["ash-hold"]).json()["message"]
    assert [move(**bad).status_code for bad in ({"moon": [0, 0]}, {"dojo": [1]}, {"dojo": [0, 6001]})] == [
        400
    ] * 3
    assert "Dojo" in ann.get(f"{MAP}picture/", headers={"Accept": "image/svg+xml"}).text

    background = f"{MAP}background/"
    assert ann.get(background).status_code == 404 and gm.post(background, {}, JSON).status_code == 400
    assert gm.post(background, {"picture": SimpleUploadedFile("a.jpg", b"no picture")}).status_code == 400
    gm.post(background, {"picture": SimpleUploadedFile("a.jpg", photo())})
    assert gm.post(background, {"across": 9}).json()["background"] == {"width": 12, "height": 8, "across": 9}
    assert ann.get(background).content == gm.get("/c/border-war/map/background.jpg").content

    refused = [move(ann, dojo=[0, 900]), ann.delete(f"{MAP}places/"), ann.delete(background)]
    assert {each.status_code for each in [*refused, ann.post(background, {"across": 5})]} == {403}
    assert gm.delete(background).json()["background"] is None
    assert points(gm.delete(f"{MAP}places/")) == first
