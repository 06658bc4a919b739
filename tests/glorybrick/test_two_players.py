"""Two signed-in players on phones take a campaign from its founding through a quest and an Assault."""

from django.contrib.auth.models import User
from playwright.sync_api import expect

from campaign.core.state import state
from ledger.books import Books
from ledger.models import Campaign
from tests.support.chromium import submit


class Phone:
    """Goes only where the pages lead."""

    def __init__(self, page):
        self.page = page
        page.set_default_timeout(30_000)

    def tap(self, name, within=None):
        scope = within or self.page.get_by_role("main")
        submit(scope.get_by_role("button", name=name).or_(scope.get_by_role("link", name=name)).first)
        expect(self.page.locator("html")).to_have_js_property("scrollWidth", 375)
        expect(self.page.locator(".notice-error")).to_have_count(0)
        return self

    def send_result(self):
        """The form goes through the outbox, so the tap returns before the site has it."""
        self.tap("Send the result").page.wait_for_url("**/spoils/")
        return self

    def type(self, label, text):
        self.page.get_by_label(label).locator("visible=true").first.fill(text)
        return self

    def tab(self, name):
        return self.tap(name, self.page.get_by_role("navigation", name="Campaign"))

    def more(self, name):
        self.page.locator(".bar summary").click()
        return self.tab(name)

    def must(self, deed):
        return self.tab("Now").tap(deed)

    def pick(self, **counts):
        for name, count in counts.items():
            self.page.get_by_role("spinbutton", name=name).first.fill(str(count))
        return self

    def lose(self, row, count):
        self.page.get_by_role("group", name=row).get_by_role("spinbutton").first.fill(str(count))
        return self

    def sees(self, text):
        expect(self.page.get_by_role("main")).to_contain_text(text, timeout=30_000)
        return self


def signed_in(open_page, name):
    User.objects.create_user(name, password="stud-and-tube")
    phone = Phone(open_page(None, "/"))
    return phone.type("Username", name).type("Password", "stud-and-tube").tap("Sign in")


def test_a_quest_and_an_assault_from_set_up_to_the_next_round(open_page):
    gm, lions, dragons = (signed_in(open_page, name) for name in ("gm", "lion", "dragon"))
    gm.tap("Start a campaign").type("Name", "Toy Chest").tap("Create campaign").tap("Save and go on")
    for name, home in (("Lions", "Lion Keep"), ("Dragons", "Ash Hold")):
        gm.page.locator("[name=name]").fill(name)
        gm.page.locator("[name=headquarters]").fill(home)
        gm.tap("Found the Faction")
    gm.more("Members")
    for username, faction in (("lion", "Lions"), ("dragon", "Dragons")):
        gm.type("Their username", username).page.locator("aside").get_by_label(faction).check()
        gm.tap("Add member")

    for phone, troops, count in ((lions, "Spear", "4"), (dragons, "Axe", "8")):
        phone.page.reload()
        phone.tap("Toy Chest").tap("Recruit")
        form = phone.page.locator("form:has([name=command][value=recruit])").first
        form.locator("[name=name]").fill(troops)
        form.locator("[name=count]").fill(count)
        expect(form).to_contain_text(f"{30 - int(count)}Ü", timeout=30_000)
        phone.tap("Recruit", form).sees(f"{count} × {troops}")
    gm.page.goto("/c/toy-chest/setup/?step=start")
    gm.tap("Start the campaign")

    lions.must("Pick a target").type("Where to?", "Old Mine").type("For what prize?", "Sun Blade")
    lions.tap("Declare the quest")
    dragons.must("Pick a side").tap("Stay out")
    lions.must("Pick a force").type("Hero’s name", "Leona").tap("Introduce").pick(Leona=1, Spear=1)
    lions.tap("Muster").tap("Close the muster").sees("1 Benny").tap("Enter the result")
    lions.page.get_by_label("Fate: Spear").first.select_option(label="Destroyed")
    lions.page.locator("[name=locals_lost]").fill("4")
    lions.page.locator("[name='loot.prize']").select_option("lions")
    lions.tap("Preview the payouts").sees("3 Glory for Lions").send_result()
    lions.must("Develop").tap("Finish")
    dragons.must("Develop").tap("Finish")

    dragons.must("Pick a target").tap("Assault Lion Keep").tap("Pick a force").pick(Axe=8).tap("Muster")
    lions.must("Pick a force").pick(Spear=3).tap("Muster")
    dragons.must("To the muster").tap("Close the muster").must("To the table").sees("3 Bennies").tap(
        "Start the tracker"
    )
    dragons.tap("the result").lose("Lions: Spear", 3).tap("Preview the payouts").send_result()
    lions.must("Check the result").sees("Lion Keep fell to Dragons").tap("Confirm")
    dragons.must("Choose its fate").page.get_by_role("radio", name="Keep").first.check()
    dragons.tap("Seal its fate").must("Develop").tap("Finish")
    lions.must("Develop").tap("Finish").must("Pick a target")

    now = state(Books(Campaign.objects.get()))
    figures = {each["key"]: (each["budget"], each["glory"], each["sacrifice"]) for each in now["factions"]}
    assert (now["round"], now["offensives"]) == (3, ["lions"])
    assert figures == {"lions": (16, 3, 4), "dragons": (42, 3, 0)}
    assert now["loot"][0]["owner"] == "dragons"
