"""Whatever is clicked in the workbench, once or twice, the page has no error and the file no chart twice."""

import io
import os

import pytest
from playwright.sync_api import expect

import catalog
import gempin
from chartkit.generating.rng import Rng
from gempin.files.reader import read_stream
from gempin.web.workbench.saving import SaveFile
from tests.support.helpers import GYOKU, MARKER
from tests.support.workbench import button, click, says, spot

CLICKS = 120 * int(os.environ.get("GEMPIN_RANDOM_RUNS", 1))
LIKELY = ["Escape", "a cell", "Save", "Save as new", "Steps", "Undo"]
HARD = catalog.load("gyoku-6x6-060")
NAMES = """(all) => all.filter((each) => each.checkVisibility()).map((each) => each.textContent || each.title)
    .filter((name) => !name.match("Test-play|Download|Print|Copy"))"""
PLACE = """(scope, name) => {
    const found = [...scope.querySelectorAll("button")].find((each) => (each.textContent || each.title) === name);
    found?.scrollIntoView({ block: "nearest" });
    const box = found?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def test_a_random_walk_with_double_clicks(edit, visit, tmp_path):
    (file := tmp_path / "chart.txt").write_text(f"{GYOKU.code}\n{MARKER.code}\n")
    page, rng, pressed = visit(edit("-o", "chart.txt").address), Rng("walk"), set()
    for _ in range(CLICKS):
        scope = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page.locator("body")
        name = rng.choice([*scope.locator("button").evaluate_all(NAMES), *LIKELY * 3])
        place = scope.evaluate(PLACE, name)
        if name == "Escape" or (not place and page.locator("dialog[open]").count()):
            page.keyboard.press("Escape")
            continue
        page.mouse.click(*(place or spot(page, (rng.below(4), rng.below(4)))), click_count=1 + rng.happens(0.5))
        pressed.add(name)
    page.wait_for_load_state("networkidle")
    drawings = [repr(item.chart or item.sketch) for item in read_stream(io.BytesIO(file.read_bytes()), "", None)]
    assert len(set(drawings)) == len(drawings)
    assert {"Steps", "Save", "Undo"} <= pressed


def test_steps_open_a_second_time_and_a_bars_reason_is_in_sight_in_a_low_window(edit, visit):
    page = visit(edit(HARD.id).address, viewport={"width": 1366, "height": 650})
    says(page, "Unique")
    click(page, "Steps")
    expect(page.locator(".step")).to_contain_text("Step 1 of")
    click(page, "Solution", "Steps")
    expect(page.locator(".step")).to_contain_text("Step 1 of")
    page.get_by_role("grid").press("?")
    click(page, "Undo")
    says(page, "Unique")
    page.locator(".profile .narrow").last.click()
    expect(page.locator(".step h3 ~ p").first).to_be_in_viewport(ratio=1)
    expect(page.locator(".profile")).to_be_in_viewport()


def test_a_double_click_saves_once(edit, visit, tmp_path):
    (file := tmp_path / "chart.txt").write_text(f"{GYOKU.code}\n{MARKER.code}\n")
    page = visit(edit("-o", "chart.txt").address)
    page.locator(".offer").first.press("Enter")
    for key, name, count in (("3", "Save", 2), ("4", "Save as new", 3)):
        page.get_by_role("grid").press(key)
        button(page, name).dblclick()
        expect(page.locator("#saved")).to_contain_text("Saved in chart.txt")
        page.wait_for_load_state("networkidle")
        assert (page.locator("dialog[open]").count(), len(list(gempin.read(file)))) == (0, count)


def test_open_names_a_damaged_chart_and_has_unsaved_drawings_first(edit, visit, tmp_path):
    (file := tmp_path / "chart.txt").write_text(f"{GYOKU.code}\n{MARKER.code}\n")
    page = visit(edit("-o", "chart.txt").address)
    page.locator(".offer").first.press("Enter")
    page.get_by_role("grid").press("4")
    click(page, "Open", "New Unique Marker")
    file.write_text(f"{GYOKU.code}\n{MARKER.code[:-1]}\n")
    page.reload()
    click(page, "Open")
    expect(page.locator("dialog h3").first).to_have_text("Drawings that only this browser has")
    expect(page.locator("dialog .trouble").first).to_contain_text("Not shown from chart.txt: line 2: ")


def test_saving_in_place_makes_no_copy_of_another_chart(tmp_path):
    (file := tmp_path / "chart.txt").write_text(before := f"{GYOKU.code}\n{MARKER.code}\n")
    with pytest.raises(gempin.ChartError, match="already holds this very chart"):
        SaveFile(file).save(gempin.convert(MARKER, "text"), (), gempin.convert(GYOKU, "text"), 0)
    assert file.read_text() == before
