"""The workbench shows what it will act on, and keeps every drawing. GEMPIN_RANDOM_RUNS=40 makes the random run long."""

import os

import pytest
from playwright.sync_api import expect

import catalog
import gempin
import gyoku
from chartkit.generating.rng import Rng
from gyoku.chart import number_places
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER, wait_for
from tests.support.workbench import button, click, says, shared, spot

RUNS = int(os.environ.get("GEMPIN_RANDOM_RUNS", 1))


def paste(page, text):
    if not page.locator("dialog[open]").count():
        click(page, "Open")
    page.get_by_label("Paste").fill(text)
    click(page, "Read it")
    expect(page.locator("dialog")).to_be_hidden()


def save(page):
    with page.expect_response("**/api/save") as answer:
        page.keyboard.press("Control+s")
    if "warning" in answer.value.json():
        click(page, "Overwrite")
    expect(page.locator("#saved")).to_contain_text("Saved in")


def test_a_preview_moves_no_button_is_labelled_and_is_asked_about_on_saving(edit, visit, tmp_path):
    page = visit(edit(AMBIGUOUS.code, "-o", "chart.txt").address)
    says(page, "Ambiguous")
    place = button(page, "Take").bounding_box()
    for view in ("Solution 1", "Preview"):
        click(page, view)
        assert button(page, "Take").bounding_box() == place
    expect(page.locator(".banner")).to_have_text("Preview, not taken yet: add a 1 above column 1")
    board = page.locator(".board").bounding_box()
    assert page.locator(".banner").bounding_box()["y"] >= board["y"] + board["height"]
    click(page, "Save", "Take it and save")
    expect(page.locator("#saved")).to_have_text("Saved in chart.txt")
    assert gempin.verify(next(gempin.read(tmp_path / "chart.txt")))


def test_a_pasted_drawing_and_one_whose_file_was_overwritten_stay_under_open(edit, visit):
    page = visit(edit("-o", "chart.txt").address)
    paste(page, MARKER.code)
    for chart in gempin.generate("gyoku", 4, count=12, seed=1):
        paste(page, chart.code)
        save(page)
    page.reload()
    click(page, "Open")
    expect(page.locator(".offer", has_text="not saved")).to_have_count(12)


def test_under_a_symmetry_a_clue_could_go_only_with_its_images(edit, visit):
    page = visit(edit(GYOKU.code).address)
    says(page, "Unique")
    singles = page.locator(".ring.spare").count()
    page.get_by_label("Symmetry").select_option("quarter-turn")
    says(page, "Unique")
    places, expected = number_places(4), 0
    for place in places:
        images = [place]
        for _ in range(3):
            images.append((images[-1][1], 3 - images[-1][0]))
        rest = [None if at in images else number for at, number in zip(places, GYOKU.numbers)]
        expected += bool(gempin.verify(gyoku.Chart.from_numbers(rest)))
    assert page.locator(".ring.spare").count() == expected < singles


def test_a_sketch_with_a_forced_answer_says_that_its_clues_are_not_enough(edit, visit):
    page = visit(edit().address)
    paste(page, "gyoku\n  ? ?\n? * _ ?\n? _ * ?\n  ? ?".replace("  ? ?", "  1 ?", 1))
    assert "Make final would leave the chart ambiguous" in says(page, "Unfinished")


def test_a_new_window_says_what_to_seal_and_a_shaky_click_places_one_pin(edit, visit):
    page = visit(edit().address)
    for side in ("Rows", "Columns"):
        page.locator("dialog").get_by_label(side).select_option("7")
    click(page, "New Unique Marker")
    assert "seal 1 more pane" in says(page, "Impossible")
    x, y = spot(page, (2, 2), (2, 3))
    page.mouse.move(x - 5, y)
    page.mouse.down()
    page.mouse.move(x + 5, y)
    page.mouse.up()
    assert gempin.parse_sketch(shared(page)).chart.all_pins == (((2, 2), (2, 3)),)


def test_shortcuts_work_on_any_layout_and_in_a_panel_and_leave_the_browsers_own(edit, visit):
    page = visit(edit(GYOKU.code, "-o", "chart.txt").address)
    page.keyboard.type("4")
    page.get_by_role("grid").dispatch_event("keydown", {"key": "я", "code": "KeyZ", "bubbles": True})
    assert gempin.parse(shared(page)) == [GYOKU]
    back = "new KeyboardEvent('keydown', { key: 'ArrowLeft', altKey: true, bubbles: true, cancelable: true })"
    assert page.evaluate(f"document.body.dispatchEvent({back})")
    click(page, "Help")
    save(page)


def test_an_old_address_says_what_to_do(edit, visit):
    address = edit().address
    page = visit(address, site=address.rsplit("/", 2)[0])
    page.goto(f"{address[:-2]}/")
    expect(page.get_by_role("heading")).to_have_text("This address no longer opens the workbench")


KEPT = """async () => {
    const { textOf } = await importAsset("workbench/static/drawing.js");
    return Object.values(localStorage).map((record) => textOf(JSON.parse(record).drawing));
}"""


@pytest.mark.parametrize("seed", range(RUNS))
def test_random_work_loses_no_drawing_and_saves_what_the_board_shows(edit, visit, tmp_path, seed):
    rng, file = Rng(seed), tmp_path / "chart.txt"
    page = visit(edit(AMBIGUOUS.code, "-o", "chart.txt").address)
    left_behind, pasted = set(), iter(gempin.generate("gyoku", 4, count=40, seed=seed, clues="sparse"))
    is_worked_on = False

    def numbers_shown():
        return sorted(page.locator(".board .number").all_text_contents())

    for _ in range(40):
        action = rng.choice(
            ["edit"] * 3 + ["undo", "preview", "preview", "take", "save", "paste", "reload", "overwrite"]
        )
        print(action)  # noqa: T201 - pytest shows the actions of a run that fails.
        expect(page.locator(".findings")).to_have_attribute("aria-busy", "false")
        if action == "edit":
            page.mouse.click(*spot(page, rng.choice(number_places(4))))
            page.keyboard.press(rng.choice("123--"))
        elif action == "undo":
            page.keyboard.press("z")
        elif action in ("preview", "take") and button(page, "Take").count():
            click(page, action.capitalize())
        elif action == "save":
            shown = numbers_shown()
            if page.locator(".banner").inner_text():
                click(page, "Save")
                with page.expect_response("**/api/save") as answer:
                    click(page, "Take it and save")
                if "warning" in answer.value.json():
                    click(page, "Overwrite")
            else:
                save(page)
            wait_for(lambda: page.locator("#saved").inner_text().startswith("Saved"))
            assert sorted(str(number) for number in next(gempin.read(file)).numbers if number) == shown
            is_worked_on = True
        elif action == "paste":
            if is_worked_on:
                left_behind.add(shared(page))
            paste(page, next(pasted).code)
            is_worked_on = True
        elif action == "reload":
            before = shared(page)
            page.reload()
            assert shared(page) == before
        elif action == "overwrite":
            file.write_text(MARKER.code)
        assert left_behind <= set(page.evaluate(KEPT))
        assert bool(page.locator(".banner").inner_text()) == bool(page.locator(".ring.changed").count())


def test_a_chart_of_a_file_goes_back_in_its_place_and_a_change_on_disk_is_noticed(edit, visit, tmp_path):
    file, charts = tmp_path / "five.txt", catalog.charts("gyoku", 4)[:5]
    texts = [gempin.convert(chart, "text") + "\n\n" for chart in charts]
    file.write_text("".join(texts))
    page = visit(edit("five.txt", "-o", "five.txt").address)
    for place in (2, 0):
        click(page, f"No. {place + 1}")
        page.get_by_label("Title").fill("Changed")
        save(page)
        texts[place] = texts[place].replace("gyoku\n", "gyoku\ntitle: Changed\n")
        assert file.read_text() == "".join(texts)
        click(page, "Open")
    expect(page.locator(".offer", has_text="not saved")).to_have_count(0)
    page.keyboard.press("Escape")
    file.write_text("".join(texts[1:]))
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#lost")).to_contain_text("five.txt has changed on disk")
    click(page, "Save", "Add to the file")
    expect(page.locator("#saved")).to_contain_text("Saved in")
    assert list(gempin.read(file)) == [*charts[1:], charts[0]]


def test_the_second_half_of_a_double_click_does_nothing_that_nobody_chose(edit, visit):
    page = visit(edit().address)
    for text in (MARKER.code, "marker\no . ? ?\n. . ? ?"):
        paste(page, text)
    says(page, "Unfinished")
    button(page, "Make final").dblclick()
    assert "?" not in shared(page)
    click(page, "Open")
    button(page, "Discard").dblclick()
    expect(page.locator(".offer")).to_have_count(1)
    click(page, "Discard for good")
    expect(page.locator(".offer")).to_have_count(0)


def test_a_preview_moves_no_fix_in_a_scrolled_list(edit, visit):
    page = visit(edit(AMBIGUOUS.code).address, viewport={"width": 1366, "height": 650})
    says(page, "Ambiguous")
    assert page.locator(".side").evaluate("side => { side.scrollTop = 1e4; return side.scrollTop; }") > 0
    place = button(page, "Take").bounding_box()
    for _ in range(2):
        button(page, "Preview").click()
        page.wait_for_function("() => new Promise(requestAnimationFrame)")
        assert button(page, "Take").bounding_box() == place


def test_finish_for_me_keeps_its_symmetry(edit, visit):
    page = visit(edit(AMBIGUOUS.code).address)
    click(page, "Finish for me")
    page.locator("dialog").get_by_label("Symmetry").select_option("half-turn")
    click(page, "Search", "Close", "Finish for me")
    expect(page.locator("dialog").get_by_label("Symmetry")).to_have_value("half-turn")
