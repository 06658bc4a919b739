"""Two people, one form."""

from threading import Thread

import pytest
from django.contrib.auth.models import Group, User
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from campaign.maps.scene import scene_of
from campaign.models.plans import Plan
from ledger.views.merging import Merge
from tablegames.games import games
from tests.support.fuzz_world import photo
from tests.support.open_forms import OpenForm, choices
from tests.support.war import border_war


def opened(war, name, route, *args):
    return OpenForm.having(war.client(), reverse(route, args=[war.slug, *args]), name)


@pytest.fixture
def editing(war):
    return opened(war, "notes", "edit", "faction", "lions")


def test_an_untouched_field_follows_the_campaign_and_the_user_is_told(war, editing):
    war.do("edit", faction="lions", name="Pride")
    answer = editing.send({"notes": "Loud"})
    assert (war.faction("lions").name, war.faction("lions").notes) == ("Pride", "Loud")
    assert "“Name” changed after you opened the form" in " ".join(map(str, get_messages(answer.wsgi_request)))


@pytest.mark.parametrize("storage", ["cookie.CookieStorage", "session.SessionStorage"])
def test_drawing_the_page_again_uses_up_no_message(war, settings, storage):
    settings.MESSAGE_STORAGE = f"django.contrib.messages.storage.{storage}"
    editing = opened(war, "notes", "edit", "faction", "lions")
    first = [str(each) for each in get_messages(editing.send({"name": "Pride"}).wsgi_request)]
    second = [str(each) for each in get_messages(editing.send({"notes": "Loud"}).wsgi_request)]
    assert first and second[: len(first)] == first and len(second) > len(first)


@pytest.mark.parametrize(
    ("side", "kept"), [("yours", "<b>Mine"), ("theirs", "Theirs"), ("both", "Theirs\n\n<b>Mine")]
)
def test_where_both_changed_a_field_both_are_shown_and_the_user_chooses(war, editing, side, kept):
    revision = war.do("edit", faction="lions", notes="Theirs").revision
    asked = editing.send({"notes": "<b>Mine", "name": "Pride"})
    assert (choices(asked), war.campaign.revision) == ([("Notes", "<b>Mine", "Theirs")], revision)
    assert editing.choose(asked, side).status_code == 302
    assert (war.faction("lions").name, war.faction("lions").notes) == ("Pride", kept)


def test_a_choice_holds_only_for_what_was_shown(war, editing):
    war.do("edit", faction="lions", name="Cats")
    asked = editing.send({"name": "Pride"})
    war.do("edit", faction="lions", name="Cubs")
    assert choices(editing.choose(asked, "yours")) == [("Name", "Pride", "Cubs")]


def test_the_same_change_twice_is_no_clash_and_line_endings_are_no_change(war):
    war.do("edit", faction="lions", notes="\nOne\nTwo")
    form = opened(war, "notes", "edit", "faction", "lions")
    war.do("edit", faction="lions", name="Pride", notes="Three")
    assert form.send({"name": "Pride", "notes": form["notes"].replace("\n", "\r\n")}).status_code == 302
    assert war.faction("lions").notes == "Three"


def test_a_refused_form_keeps_what_was_typed_and_goes_on_following(war, editing):
    refused = editing.then(editing.send({"name": "x" * 81, "notes": "Loud"}))
    war.do("edit", faction="lions", colour="#123456")
    refused.send({"name": "Lions"})
    assert (war.faction("lions").notes, war.faction("lions").colour) == ("Loud", "#123456")


def test_a_form_sent_twice_acts_once_whatever_came_between(war, editing):
    editing.send({"notes": "Loud"})
    revision = war.do("edit", faction="lions", name="Pride").revision
    assert editing.send({"notes": "Loud"}).status_code == 302
    assert war.campaign.revision == revision


@pytest.mark.parametrize("drawn", ["", "[[", '["", {"name": [1]}]', "[" * 10_000])
def test_a_form_that_has_lost_what_it_was_drawn_from_asks(war, editing, drawn):
    war.do("edit", faction="lions", name="Pride")
    assert choices(editing.send({"drawn": drawn})) == [("Name", "Lions", "Pride")]


def test_notes_for_a_row_of_units_leave_a_new_name_alone(war):
    form = opened(war, "notes", "edit", "unit", "spear-1")
    war.do("edit", unit="spear-2", name="Pike")
    form.send({"notes": "Red"})
    assert (war.unit("spear-2").name, war.unit("spear-2").notes) == ("Pike", "Red")


def test_a_ruling_asks_about_a_figure_that_play_has_changed(war):
    form = opened(war, "budget", "ruling", "faction", "lions")
    war.do("ruling", faction="lions", budget=5, glory=7, reason="First")
    asked = form.send({"budget": "30", "reason": "Second"})
    assert choices(asked) == [("Budget, in Ü", "30", "5")]
    form.choose(asked, "yours")
    assert war.campaign.entries.latest("revision").inputs == {
        "faction": "lions",
        "budget": 30,
        "reason": "Second",
    }


def test_every_bad_field_is_marked_at_once_in_plain_words(war):
    form = opened(war, "settings.hero_cost", "house-rules")
    refused = form.send(
        {"settings.hero_cost": "lots", "settings.start_alert": "1.5", "settings.base_income": ""}
    )
    assert [each.text for each in form.then(refused).form.select(".error")] == [
        "Start alert: This must be a whole number, not 1.5.",
        "Hero cost: “lots” is not a number.",
        "This cannot be left blank.",
    ]


def test_a_deadline_is_one_answer(war):
    first, second = (opened(war, "time_zone", "deadlines") for _ in range(2))
    first.send({"muster.kind": "friday", "declare.kind": "hours"})
    asked = second.send({"muster.kind": "hours", "muster.hours": "6"})
    [(_, yours, theirs)] = choices(asked)
    assert yours == "Time runs out: After a length of time; Hours allowed: 6"
    assert theirs == "Time runs out: On Fridays; Hours allowed: 48"
    second.choose(asked, "yours")
    assert war.campaign.deadlines == {"declare": {"hours": 48}, "muster": {"hours": 6}}


def test_saving_a_background_saves_the_moves_too_and_keeps_anothers(war):
    first, second = (opened(war, "across", "arrange-map") for _ in range(2))
    first.send({"x.dojo": "900", "y.dojo": "900"})
    second.send({"x.ash-hold": "-900", "picture": SimpleUploadedFile("a.jpg", photo())}, do="background")
    scene = scene_of(war.books)
    places = {place.key: place.at for place in scene.places}
    assert (places["dojo"], places["ash-hold"][0], bool(scene.board.digest)) == ((900, 900), -900, True)


def test_two_steps_in_the_order_both_stand(war):
    client, desk = war.client(), reverse("settings", args=[war.slug])
    steps = [{"command": "order", "order": step} for step in ("dragons lions", "ninjas lions")]
    for step in steps:
        client.post(desk, step)
    assert [each.faction.key for each in client.get(desk).context["places"]] == ["dragons", "ninjas", "lions"]


def test_a_force_picked_before_a_new_hero_is_not_taken_for_untouched(war):
    war.do("declare-offensive", faction="lions", kind="assault", battlefield="ash-hold")
    address = reverse("muster", args=[war.slug, "battle-1", "lions"]) + "?picked=1&units.spear-1=2"
    OpenForm.having(war.client(), address, "units.spear-1").send()
    assert len(war.battle().parties.get(faction__key="lions").fighters) == 2


def test_boxes_that_share_a_name_are_merged_one_by_one(db, admin_client):
    user, groups = User.objects.create(username="pip"), [Group.objects.create(name=name) for name in "abc"]
    user.groups.set(groups[:1])
    form = OpenForm.having(admin_client, f"/admin/auth/user/{user.pk}/change/", "groups")
    user.groups.set(groups[1:2])
    User.objects.filter(pk=user.pk).update(is_active=False)
    assert form.send({"groups": [groups[0].pk, groups[2].pk]}, _save="").status_code == 302
    user.refresh_from_db()
    assert (set(user.groups.all()), user.is_active) == (set(groups[1:]), False)


def test_profiles_of_two_kinds_are_not_mixed(war):
    game = next(each for each in games().values() if len(each.kinds) > 1)
    form = opened(war, "kind", "unit-profile", game.key, "spear-1")
    other = next(kind for kind in game.kinds if kind != form["kind"])
    war.do("set-profile", faction="lions", game=game.key, units=["spear-1"], kind=other, overrule=True)
    form.send()
    assert opened(war, "kind", "unit-profile", game.key, "spear-1")["kind"] == other


def test_a_plan_changed_on_two_phones_keeps_both_changes(war):
    address = reverse("plan", args=[war.slug, "lions"])
    OpenForm.having(war.client(), address, "aim").send({"battlefield": "dojo", "count.spear-1": "2"})
    first, second = (
        OpenForm.having(war.client(), f"{address}?change={Plan.objects.get().pk}", "aim") for _ in range(2)
    )
    first.send({"battlefield": "ash-hold"})
    second.send({"count.spear-1": "3"})
    assert (Plan.objects.get().target["battlefield"], len(Plan.objects.get().units)) == ("ash-hold", 3)


def test_nothing_can_land_between_the_merge_and_the_save(transactional_db, monkeypatch):
    war = border_war()
    form, merge = opened(war, "notes", "edit", "faction", "lions"), Merge.values

    def rename():
        war.do("edit", faction="lions", name="Pride")
        connection.close()

    def merge_while_another_renames(self):
        other.start()
        other.join(0.5)  # without the lock it would finish here, and then be reverted
        return merge(self)

    other = Thread(target=rename)
    monkeypatch.setattr(Merge, "values", merge_while_another_renames)
    form.send({"notes": "Loud"})
    other.join()
    assert (war.faction("lions").name, war.faction("lions").notes) == ("Pride", "Loud")
