"""Posting and commenting from a phone whose connection comes and goes."""

from playwright.sync_api import expect

from battles.models import Comment, Story
from battles.stories.writing import writing
from campaign.posts.writing import write_post
from tests.support.chromium import submit
from tests.support.war import border_war


def test_typing_survives_a_lost_connection_and_arrives_once(open_page):
    war = border_war()
    with writing(war.books_for(war.gm)) as books:
        for number in range(12):
            write_post(books, f"Old news {number}")
    page = open_page(war.member("ann", factions=["lions"]), "/c/border-war/story/")
    page.set_default_timeout(10_000)
    page.get_by_label("Your post").fill("We ride at dawn")
    page.reload()
    expect(page.get_by_label("Your post")).to_have_value("We ride at dawn")
    page.context.set_offline(True)
    page.get_by_role("button", name="Post", exact=True).click()
    page.get_by_text("Waiting to be sent.").wait_for()
    with page.expect_navigation():
        page.context.set_offline(False)
    card = page.locator(".comic").first
    expect(card).to_contain_text("We ride at dawn")
    expect(page.get_by_label("Your post")).to_have_value("")
    assert Story.objects.filter(author_name="ann").count() == 1

    card.get_by_role("link", name="Comment").click()
    card.get_by_label("Your comment").fill("After breakfast")
    card.get_by_role("button", name="Send").click()
    expect(card.locator(".bubble")).to_have_text(["ann After breakfast"])
    page.locator(".feed-more").scroll_into_view_if_needed()
    expect(page.locator(".comic")).to_have_count(13)

    card.get_by_label("Your comment").fill("And elevenses")
    page.evaluate("console.error = () => {}")  # htmx logs each request that fails
    page.context.set_offline(True)
    card.get_by_role("button", name="Send").click()
    page.get_by_text("Not sent: no connection.").wait_for()
    page.context.set_offline(False)
    page.reload()
    submit(page.get_by_role("button", name="Send it again"))
    expect(page.locator(".bubble")).to_have_text(["ann After breakfast", "ann And elevenses"])

    page.get_by_label("Your comment").fill("Half a thought")
    page.locator(".ask-first summary").first.click()
    page.get_by_role("button", name="Yes, remove").click()
    expect(page.locator(".bubble")).to_have_text(["ann And elevenses"])
    expect(page.get_by_label("Your comment")).to_have_value("Half a thought")

    page = open_page(war.gm, page.url)
    page.get_by_role("button", name="Hide the comment by ann").click()
    page.get_by_text("Hidden by a GM").wait_for(timeout=10_000)
    assert Comment.everything.get().hidden
