"""Using the army builder in a browser."""

from urllib.parse import urljoin


def fill_asks(page, answers, prefix=""):
    """Answer a game's asks, unfolding whatever hides them. Rows are a list of answers, from the first row on."""
    for name, value in answers.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            for n, row in enumerate(value):
                fill_asks(page, row, f"{prefix}{name}.{n}.")
            continue
        boxes = page.locator(f'[name="{prefix}{name}"]')
        kind = unfold(boxes.first)
        if kind == "select-one":
            boxes.select_option(value)
        elif isinstance(value, bool):
            boxes.set_checked(value)
        elif kind in ("checkbox", "radio"):
            for each in value if isinstance(value, list) else [value]:
                page.check(f'[name="{prefix}{name}"][value="{each}"]')
        else:
            boxes.fill(" ".join(map(str, value)) if isinstance(value, list) else str(value))


def unfold(box):
    return box.evaluate("""box => {
        for (let fold = box.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
        return box.type;
    }""")


def press(page, button):
    """A button of the builder, by its value: "save", "share", "remove:0"."""
    button = page.locator(f'button[name=do][value="{button}"]').last
    unfold(button)
    with page.expect_navigation():
        button.click()


def build_army(page, game, name, pieces=(), budget=None, start=""):
    """Build and save an army, and give its id. `start` names a ready-made army to begin with.

    `pieces` is `{starter's name: count}`, or a list of `{name, kind, count?, profile?}` to design.
    """
    page.goto(urljoin(page.url, f"/games/{game}/armies/new/"))
    fill_asks(page, {"name": name, "start": start} | ({} if budget is None else {"budget": budget}))
    with page.expect_navigation():
        page.get_by_role("button", name="Start building").click()
    for piece in pieces:
        if isinstance(piece, str):
            press(page, page.locator(f'.shelf [aria-label^="Add {piece},"]').first.get_attribute("value"))
            answers = {"count": pieces[piece]}
        else:
            press(page, f"kind:{piece['kind']}")
            profile = {f"profile.{ask}": value for ask, value in piece.get("profile", {}).items()}
            answers = {"name": piece["name"], "count": piece.get("count", 1), **profile}
        fill_asks(page, answers, f"lines.{page.url.rpartition('#line-')[2]}.")
    press(page, "save")
    assert not page.locator(".refusal").count(), page.locator(".refusal").inner_text()
    return int(page.url.rstrip("/").rpartition("/")[2])
