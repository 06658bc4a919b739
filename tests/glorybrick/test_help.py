"""The Help: anybody can read it, and its links and pictures work on the site."""

from urllib.parse import urldefrag, urljoin

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from campaign.members.guests import seat_guest
from glorybrick import help


def read(client, address):
    answer = client.get(address)
    assert answer.status_code == 200, address
    return BeautifulSoup(answer.text, "html.parser")


def test_every_link_anchor_and_picture_in_the_help_is_on_the_site(client, db):
    pages = {each: read(client, each) for each in ["/help/", *(f"/help/{n}/" for n in help.page_names())]}
    pictures = set()
    for address, page in list(pages.items()):
        assert page.h1.text and len(page.select("h1")) == 1, address
        for link in page.select(".help a:not([href*='://'])"):
            target, anchor = urldefrag(urljoin(address, link["href"]))
            if target not in pages:
                pages[target] = read(client, target)
            assert not anchor or pages[target].find(id=anchor), (address, link)
        for picture in page.select(".help img"):
            answer = client.get(picture["src"])
            assert picture["alt"] and b"".join(answer.streaming_content).startswith(b"\x89PNG")
            pictures.add(picture["src"])
    assert {"/rules/", "/games/bow/rules/", "/games/cards/rules/"} <= set(pages)
    assert len(pictures) >= 4


def test_the_contents_list_every_page_for_players_gms_and_hosts(client, db):
    listed = {link["href"] for link in read(client, "/help/").select(".help li a")}
    assert listed == {f"/help/{name}/" for name in help.page_names() if not name.startswith("reference/")}


def test_a_link_to_a_page_that_the_site_lacks_keeps_its_words(client, db):
    page = read(client, "/help/reference/deployment/")
    assert "background work" in page.text and not page.find("a", string="background work")


def test_a_guest_finds_the_help_from_the_campaign(war):
    guest = Client()
    guest.post("/code/", {"code": seat_guest(war.campaign, "Tom", ["ninjas"])[1]})
    assert read(guest, "/c/border-war/").select_one(".menu").find("a", string="Help")["href"] == "/help/"
    for address in ["/help/", "/help/play/map/", "/help/pictures/map.png"]:
        assert guest.get(address).status_code == 200


@pytest.mark.parametrize(
    "path",
    ["play/nothing/", "contribute/testing/", "play/../../README/", "pictures/nothing.png"],
)
def test_nothing_else_is_served(client, db, path):
    assert client.get(f"/help/{path}").status_code == 404


def test_every_page_fits_a_phone(open_page):
    page = open_page()
    for name in sorted(help.page_names()):
        page.goto(f"/help/{name}/")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
