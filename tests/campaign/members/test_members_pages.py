"""Adding, changing and removing members."""

from django.contrib.auth.models import User

PAGE = "/c/border-war/members/"
ADD = {"form": "add", "action": "add", "username": "ann", "role": "player", "factions": ["lions"]}
PASSWORD = "plaid-otter-castle"
CREATE = {**ADD, "form": "create", "action": "create", "password1": PASSWORD, "password2": PASSWORD}


def roll(war):
    members = war.campaign.members.exclude(user=war.gm)
    return [
        (each.user.username, each.role, sorted(s.faction.key for s in each.seats.all())) for each in members
    ]


def test_a_gm_adds_changes_and_removes(war):
    User.objects.create(username="ann")
    gm = war.client()
    gm.post(PAGE, {**ADD, "username": " Ann "})
    assert "a member already" in gm.post(PAGE, {**ADD, "factions": []}).text
    assert roll(war) == [("ann", "player", ["lions"])]
    gm.post(PAGE, {**ADD, "action": "change", "role": "gm", "factions": ["dragons", "ninjas"]})
    assert roll(war) == [("ann", "gm", ["dragons", "ninjas"])]
    gm.post(PAGE, {**ADD, "action": "remove"})
    assert roll(war) == []


def test_a_refusal_keeps_what_was_typed(war):
    refused = war.client().post(PAGE, {**ADD, "role": "gm"})
    assert refused.status_code == 400
    for kept in ("no account called “ann”", 'value="ann"', 'value="lions" checked'):
        assert kept in refused.text
    assert war.client().post(PAGE, {**ADD, "username": "a\0"}).status_code == 400


def test_the_last_gm_stays(war):
    gm, leave = war.client(), {"action": "remove", "username": "gm", "role": "gm"}
    assert "the only GM" in gm.post(PAGE, leave).text
    war.member("ann", "gm")
    assert gm.post(PAGE, leave).url == "/"
    assert gm.get(PAGE).status_code == 404


def test_others_only_look(war):
    for user in (war.member("ann", factions=["lions"]), war.member("sue", "spectator")):
        client = war.client(user)
        assert 'name="action"' not in client.get(PAGE).text
        assert client.post(PAGE, {**ADD, "action": "change", "role": "gm"}).status_code == 403
    assert sorted(roll(war)) == [("ann", "player", ["lions"]), ("sue", "spectator", [])]


def test_only_a_site_administrator_makes_accounts(war):
    gm = war.client()
    assert "Make the account" not in gm.get(PAGE).text
    assert gm.post(PAGE, CREATE).status_code == 403
    User.objects.filter(pk=war.gm.pk).update(is_superuser=True)
    assert gm.post(PAGE, {**CREATE, "password2": "other"}).status_code == 400
    assert gm.post(PAGE, {**CREATE, "role": "spectator"}).status_code == 400
    assert not User.objects.filter(username="ann").exists()
    gm.post(PAGE, CREATE)
    ann = User.objects.get(username="ann")
    assert ann.check_password(PASSWORD)
    assert not (ann.is_staff or ann.is_superuser)
    assert roll(war) == [("ann", "player", ["lions"])]
