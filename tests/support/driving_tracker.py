"""Playing on the tracker's page, as a player's thumb does. `who` is a piece's key, or else a side's."""

from playwright.sync_api import expect


def _follow(page, control):
    if not control.is_visible():
        control.locator("xpath=ancestor::details/summary").click()
    with page.expect_navigation():
        control.click()


def choose(page, who, action=None):
    """Open the form for a move. An owed one is open already."""
    piece = page.locator(f'[data-piece="{who}"]')
    if piece.count():
        _follow(page, piece.first)
        if action and page.input_value("#move [name=action]") != action:
            _follow(page, page.locator(f'#move [data-action="{action}"]'))
    elif not page.locator(f'#move [name=action][value="{action}"]').count():
        _follow(page, page.locator(f'[data-side="{who}"][data-action="{action}"]'))


def answer(page, **answers):
    """Fill in the open form, and wait for its odds."""
    for name, value in answers.items():
        boxes = page.locator(f'#move [name="answers.{name}"]:not([type=hidden])')
        if not boxes.first.is_visible():
            boxes.first.locator("xpath=ancestor::details/summary").click()
        kind = boxes.first.evaluate("box => box.type")
        if isinstance(value, bool):
            boxes.set_checked(value)
        elif kind in ("radio", "checkbox"):
            for each in value if isinstance(value, list) else [value]:
                boxes.and_(page.locator(f'[value="{each}"]')).check()
        elif kind.startswith("select"):
            boxes.select_option(value)
        else:
            boxes.fill(str(value))
    if answers:
        with page.expect_response(lambda response: "hx-request" in response.request.headers):
            page.dispatch_event("#asks", "input")
        expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)


def move(page, who, action=None, dice=None, overrule=False, **answers):
    """Make a whole move, and return what the page says of it. `dice` is by throw, or a list in their order."""
    choose(page, who, action)
    if page.locator("#move").count() and page.input_value("#move [name=action]") == (action or _open(page)):
        answer(page, **answers)
        for name, face in dice.items() if isinstance(dice, dict) else enumerate(dice or []):
            boxes = page.locator(".own-dice input")
            (boxes.nth(name) if isinstance(name, int) else page.locator(f'[name="dice.{name}"]')).fill(
                str(face)
            )
        _follow(page, page.locator("#overrule" if overrule else "#go"))
    assert not page.locator(".refusal").count(), page.inner_text(".refusal")
    return page.inner_text(".last-said")


def _open(page):
    return page.input_value("#move [name=action]")


def end_turn(page):
    return move(page, page.get_attribute('[data-action="end-turn"]', "data-side"), "end-turn")


def undo(page):
    _follow(page, page.get_by_role("button", name="Undo"))


def winner(page):
    """The headline of a finished skirmish, such as "Victory for Red!"; `None` while it goes on."""
    return page.inner_text("#winner h2") if page.locator("#winner").count() else None
