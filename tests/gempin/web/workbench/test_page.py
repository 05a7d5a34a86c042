"""Setting charts in the browser, as a designer does."""

import json

from playwright.sync_api import expect

import catalog
import gempin
from gempin.files.end_mark import with_end_mark
from gyoku.chart import number_places
from tests.support.browser import intercept, labels
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER, ROOT
from tests.support.workbench import button, click, says, shared, spot

LARGE = "gyoku\n  " + "- " * 12 + "\n" + ("- " + ". " * 12 + "-\n") * 12 + "  " + "- " * 12


def publish(page, folder, *replies):
    """Saves and adds the chart, and returns it as the file and the catalog both have it."""
    expect(page.locator("#saved")).to_have_text("Not yet saved to chart.txt")
    click(page, "Save", *replies)
    expect(page.locator("#saved")).to_have_text("Saved in chart.txt")
    click(page, "Add to catalog", "Add")
    chart_id = page.locator("dialog b").inner_text()
    page.keyboard.press("Escape")
    [chart] = gempin.read(folder / "chart.txt")
    assert catalog.Catalog(folder / "own").load(chart_id) == chart
    assert gempin.verify(chart)
    return chart


def start(edit, visit, folder):
    catalog.init(folder / "own", "moss")
    return visit(edit("-o", "chart.txt", "--catalog", "own").address)


def test_a_gyokuseki_from_blank_to_catalog(edit, visit, tmp_path, check_access):
    page = start(edit, visit, tmp_path)
    check_access(page)
    page.get_by_label("Size").select_option("4")
    click(page, "New Gyokuseki")
    says(page, "Unfinished")
    page.keyboard.type("4")
    assert "Forced: 7 marks" in says(page, "Unfinished")
    assert labels(page)[::4] == ["stone", "stone", "stone", "gem"]
    page.mouse.move(*spot(page, (4, 0)))
    expect(page.get_by_title("2 below column 1 leaves no solution")).to_have_text("2 breaks")
    page.mouse.click(*spot(page, (4, 0)))
    button(page, "2 breaks").click()
    assert "The clues at fault are ringed" in says(page, "Impossible")
    expect(page.locator(".ring.faulty")).to_have_count(2)

    for place, number in zip(number_places(4), GYOKU.numbers):
        page.mouse.click(*spot(page, place))
        page.keyboard.type(str(number))
    page.get_by_label("Title").fill("<b>Mine</b> // all mine")
    assert f"Grade: easy, score {gempin.explain(GYOKU).score}" in says(page, "Unique")
    check_access(page)
    chart = publish(page, tmp_path)
    assert (chart, chart.title) == (GYOKU, "<b>Mine</b> // all mine")
    click(page, "Add to catalog", "Add")
    expect(page.locator("dialog")).to_contain_text("copy of moss-gyoku-4x4-001")
    page.keyboard.press("Escape")

    page.get_by_role("combobox", name="Rows").select_option("5")
    click(page, "? in all free places", "?")
    page.mouse.move(*spot(page, (0, 5)))
    page.mouse.down()
    for place in ((5, 5), (5, -1), (0, -1)):
        page.mouse.move(*spot(page, place))
    page.mouse.up()
    says(page, "Unfinished")
    click(page, "Finish for me")
    page.locator(".offer").first.press("Enter")
    says(page, "Unique")
    assert publish(page, tmp_path).top[:4] == GYOKU.top


def test_a_unique_marker_from_blank_to_catalog(edit, visit, tmp_path, check_access):
    page = start(edit, visit, tmp_path)
    for side in ("Rows", "Columns"):
        page.locator("dialog").get_by_label(side).select_option("4")
    click(page, "New Unique Marker", "Sealed")
    for pane in MARKER.sealed:
        page.mouse.click(*spot(page, pane))
    click(page, "Pin")
    for pin in MARKER.all_pins:
        page.mouse.click(*spot(page, *pin))
    assert "These clues are enough" in says(page, "Unfinished")
    click(page, "Make final")
    assert "The seam rule matters" in says(page, "Unique")
    assert publish(page, tmp_path) == MARKER

    click(page, "Open", "New Unique Marker")
    page.get_by_label("Symmetry").first.select_option("half-turn")
    page.mouse.click(*spot(page, (0, 0)))
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "p"):
        page.keyboard.press(key)
    click(page, "Finish for me")
    expect(page.locator("dialog")).to_contain_text("seal 4 more panes")
    for key in ("Escape", "ArrowDown", *["ArrowRight"] * 3, "s", "ArrowRight", "ArrowRight", "s", "z", "Shift+Z"):
        page.keyboard.press(key)
    sketch = gempin.parse_sketch(shared(page)).chart
    assert (sketch.pins, sketch.sealed) == (((0, 0), (5, 5)), ((2, 2), (2, 3), (3, 2), (3, 3)))
    assert sketch.seams == (((1, 0), (1, 1)), ((4, 4), (4, 5)))
    says(page, "Unfinished")
    click(page, "Finish for me")
    page.locator(".offer").first.wait_for()
    check_access(page)
    page.locator(".offer").first.press("Enter")
    says(page, "Unique")
    chart = publish(page, tmp_path, "Overwrite")
    assert chart == chart.twins()[4]
    assert {*sketch.all_pins} <= {*chart.all_pins}


def test_solutions_steps_fixes_and_test_play(edit, visit):
    page = visit(edit(gempin.convert(AMBIGUOUS, "penpa")).address)
    says(page, "Ambiguous")
    boards = [click(page, name) or labels(page) for name in ("Solution 1", "Solution 2")]
    assert sum(one != other for one, other in zip(*boards)) == page.locator(".cells .subject").count() > 0
    click(page, "Steps", "Next ›")
    expect(page.locator(".details")).to_contain_text(gempin.explain(AMBIGUOUS, so_far=True).steps[1].text)
    click(page, "Facts", "Preview")
    expect(page.locator(".ring.changed")).to_have_count(1)
    assert gempin.parse(shared(page)) == [AMBIGUOUS]
    click(page, "Take")
    says(page, "Unique")
    click(page, "Share")
    fixed = gempin.inspect(AMBIGUOUS).fixes[0].chart
    expect(page.get_by_label("Code")).to_have_value(fixed.code)
    expect(page.get_by_label("holds the answer")).to_have_value(gempin.convert(fixed, "penpa", answer_check=True))
    page.keyboard.press("Escape")
    with page.context.expect_page() as opened:
        click(page, "Test-play")
    click(opened.value, "Hint")
    expect(opened.value.locator(".message")).to_contain_text("Something follows there")


def test_drawing_never_waits_and_a_stale_answer_is_dropped(edit, visit):
    page = visit(edit(GYOKU.code).address)
    says(page, "Unique")
    held = []
    intercept(page, "**/api/analysis", lambda route: held.append(route))
    with page.expect_request("**/api/analysis"):
        page.keyboard.type("4")
    expect(page.locator(".verdict h2")).to_have_text("Working…")
    expect(page.locator(".board .number").first).to_have_text("4")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("analysis")):
        page.keyboard.type("3")
    page.unroute("**/api/analysis")
    page.keyboard.type("zz")
    says(page, "Unique")
    click(page, "Open")
    page.get_by_label("Paste").fill("https://short.invalid/2b7x")
    click(page, "Read it")
    expect(page.locator(".trouble")).to_contain_text("paste the long address")
    page.locator("[type=file]").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": LARGE.encode("utf-16")}
    )
    expect(page.get_by_role("gridcell")).to_have_count(144)
    page.keyboard.type("12")
    assert gempin.parse(shared(page))[0].top[0] == 12
    page.keyboard.type("z")
    assert gempin.parse(shared(page))[0].top[0] is None


def test_a_reload_a_stopped_server_and_a_changed_file_lose_nothing(edit, visit, tmp_path):
    file = tmp_path / "chart.txt"
    file.write_text(gempin.convert(GYOKU, "text"))
    server = edit("-o", "chart.txt")
    site = server.address.rsplit("/", 2)[0]
    page = visit(server.address, site=site)
    page.keyboard.type("?")
    page.reload()
    says(page, "Unfinished")
    click(page, "Undo")
    says(page, "Unique")
    click(page, "Redo")
    file.write_text(MARKER.code)
    click(page, "Save", "Keep the file")
    assert file.read_text() == MARKER.code

    server.kill()
    server.wait()
    page.keyboard.press("ArrowRight")
    page.keyboard.type("?")
    assert "The server has stopped" in says(page, "No verdict")
    drawn = shared(page)
    assert len(gempin.parse_sketch(drawn).unfinished) == 2
    assert page.goto(edit("-o", "chart.txt", port=site.split(":")[-1]).address).ok
    expect(page.locator("#news")).to_contain_text("kept under Open")
    click(page, "Open")
    page.locator(".offer", has_text="not saved").press("Enter")
    click(page, "Undo")
    assert len(gempin.parse_sketch(shared(page)).unfinished) == 1
    click(page, "Redo", "Save", "Overwrite")
    expect(page.locator("#saved")).to_have_text("Saved in chart.txt")
    assert file.read_text() == f"{with_end_mark(drawn)}\n"
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    assert shared(other_tab) == drawn
    other_tab.close()
    file.write_text(MARKER.code)
    page.reload()
    expect(page.locator("#saved")).to_have_text("Not yet saved to chart.txt")
    assert page.goto(server.address).status == page.goto(f"{site}/").status == 403


def test_a_kept_drawing_of_version_1_opens(edit, visit):
    stored = json.loads((ROOT / "tests/data/stored/drawing-v1.json").read_text())
    script = "".join(
        f"localStorage[{json.dumps(key)}] ??= {json.dumps(json.dumps(kept))};" for key, kept in stored.items()
    )
    page = visit(edit().address, script + "localStorage['gempin.web.workbench.v1.damaged'] = '{';")
    page.locator(".offer").press("Enter")
    assert shared(page) == "marker\ntitle: Corner\no # ?\n. . ?\nseams: r2c1-r2c2\n"


def test_a_unique_chart_has_its_profile_and_finish_for_me_takes_a_break_in(edit, visit, check_access):
    chart = catalog.load("gyoku-6x6-060")
    page, profile = visit(edit(chart.id).address), gempin.explain(chart)._profile
    assert profile.text in says(page, "Unique")
    assert page.locator(".profile button").evaluate_all("all => all.map((bar) => bar.title)") == [
        bar.label for bar in profile.bars
    ]
    for order in (0, -1):
        page.locator(".profile .narrow").nth(order).press("Enter")
        expect(page.locator(".findings")).to_contain_text(f"Step {profile.narrows[order]} of")
    check_access(page)
    page = visit(edit(AMBIGUOUS.code).address)
    click(page, "Finish for me")
    page.get_by_label("Break-in").select_option("one-gem")
    click(page, "Search")
    expect(page.locator("dialog [role=status]")).to_contain_text("One-gem works from a gem")


def test_a_doomed_sketch_is_ambiguous_with_its_cells_lit(edit, visit, tmp_path):
    (tmp_path / "corner.txt").write_text(
        "marker\n. o . # ? ?\n. . . # ? ?\no . . . ? ?\n# # # ? ? ?\n? ? ? ? ? #\n? ? ? ? # #"
    )
    page = visit(edit("corner.txt").address)
    assert "Whatever fills the ?, a finished part has several solutions" in says(page, "Ambiguous")
    assert page.locator(".cells .subject").count() == len(
        gempin.inspect(gempin.parse_sketch((tmp_path / "corner.txt").read_text())).cells
    )
    expect(button(page, "Finish for me")).to_have_attribute("aria-disabled", "true")


def test_a_blank_window_may_have_a_shape(edit, visit, tmp_path):
    page = start(edit, visit, tmp_path)
    page.get_by_label("Shape").select_option("heart")
    page.locator("dialog").get_by_label("Rows").select_option("4")
    click(page, "New Unique Marker")
    expect(page.locator("dialog")).to_contain_text("cannot show the heart in whole relics; the nearest that can is 6×6")
    page.locator("dialog").get_by_label("Rows").select_option("6")
    click(page, "New Unique Marker")
    expect(page.locator("dialog")).to_be_hidden()
    says(page, "Unfinished")
    assert gempin.parse_sketch(shared(page)).chart.sealed == next(gempin.generate("marker", shape="heart")).sealed
