"""Using the workbench in the browser, by what is on the page."""

from playwright.sync_api import expect

from gempin.files.end_mark import END, PROMISE


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def click(page, *names):
    for name in names:
        # By key, since a second click in one place and a new panel is taken for half of a double click.
        button(page, name).press("Enter")


def spot(page, *site):
    """The middle of a cell, which may lie beside the board, or of the seam between two."""
    box, rows = page.get_by_role("grid").bounding_box(), page.get_by_role("row").count()
    row, col = ((first + last + 1) / 2 for first, last in zip(site[0], site[-1]))
    return box["x"] + col * box["height"] / rows, box["y"] + row * box["height"] / rows


def says(page, verdict):
    expect(page.locator(".verdict h2")).to_have_text(verdict)
    expect(page.locator(".findings")).to_have_attribute("aria-busy", "false")
    return page.locator(".findings").inner_text()


def shared(page):
    """The text under Share, less its end mark."""
    click(page, "Share")
    text = page.get_by_label("Text").input_value()
    page.keyboard.press("Escape")
    assert text.endswith(f"{END}\n")
    return text.replace(f"{PROMISE}\n", "").removesuffix(f"{END}\n")
