"""The lessons: their data is true, and a player gets through them."""

import json

import pytest
from playwright.sync_api import expect

import catalog
import gempin
from chartkit.games import KITS, chart_from_code
from gempin.web import static_folder
from marker.chart import relics_of
from scripts import lesson_texts
from tests.support.browser import PHONE, cell, click, hint, marks, message, middle, press
from tests.support.helpers import GYOKU, joined_order

COURSES = json.loads((static_folder("atlas") / "lessons.json").read_text())
LESSONS = [(game, lesson) for game, course in COURSES.items() for lesson in course]
PENCILS = {".": "Empty", ".o": "No gem", "o*": "Circle", ".*": "No stone"}


def test_every_technique_has_a_lesson_with_its_current_words_on_unpublished_charts():
    published = {chart.twin_key for chart in catalog.charts()}
    for game, course in COURSES.items():
        assert {lesson["name"] for lesson in course} == {"rules", "whole-chart", *KITS[game].technique_names}
        for lesson, words in zip(course, lesson_texts.COURSES[game], strict=True):
            assert words._asdict().items() <= lesson.items()
            assert "example" not in lesson or len(lesson["positions"]) in (2, 3)
            for position in [*lesson["positions"], lesson.get("example", lesson["positions"][0])]:
                assert chart_from_code(position["code"]).twin_key not in published


def mark_of(key, chart):
    cells, sign = key.split(" ")
    return [divmod(int(each), chart.shape[1]) for each in cells.split(",")], sign


def test_a_mark_is_called_wrong_exactly_if_the_proved_solution_goes_against_it():
    for game, lesson in LESSONS:
        for position in lesson["positions"]:
            chart = chart_from_code(position["code"])
            [solution] = gempin.verify(chart).solutions
            for key, (kind, _) in position["verdicts"].items():
                cells, sign = mark_of(key, chart)
                held = [solution[row][col] for row, col in cells]
                is_true = held[0] in sign if game == "gyoku" else (held[0] == held[1]) == (sign == "link")
                assert (kind != "wrong") == is_true, (lesson["name"], key)
            assert any(kind == "right" for kind, _ in position["verdicts"].values())


def tool(page, name):
    page.locator(".tools").get_by_role("button", name=name, exact=True).tap()


def draw(page, cells, sign):
    """By touch."""
    if sign in ("wall", "link"):
        tool(page, sign.capitalize())
        (x1, y1), (x2, y2) = (middle(page, each) for each in cells)
        return page.touchscreen.tap((x1 + x2) / 2, (y1 + y2) / 2)
    if (page.get_by_role("button", name="Pencil").get_attribute("aria-pressed") == "true") != (sign in PENCILS):
        tool(page, "Pencil")
    tool(page, PENCILS.get(sign) or {"*": "Gem", "o": "Stone"}[sign])
    return page.touchscreen.tap(*middle(page, cells[0]))


def first(position, kind):
    keys = [key for key, (own, _) in position["verdicts"].items() if own == kind]
    shown = {tuple(mark.get("cell", ())) for step in position["steps"] for mark in step["marks"]}
    chart = chart_from_code(position["code"])
    return max((mark_of(key, chart) for key in keys), key=lambda mark: mark[0][0] in shown, default=None)


@pytest.mark.parametrize("game", KITS)
def test_every_technique_by_touch_with_a_wrong_try_first(visit, site, game):
    page = visit(f"{site}#{GYOKU.code}", **PHONE)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for order, lesson in enumerate(each for each in COURSES[game] if "example" in each):
        page.goto(f"{site}#learn-{game}-{lesson['name']}")
        expect(page.get_by_role("heading", level=1)).to_have_text(lesson["title"])
        page.get_by_role("button", name="Try it").press("Enter")
        for position in lesson["positions"]:
            if order < 2:
                before = marks(page)
                draw(page, *first(position, "wrong"))
                expect(page.locator(".message.warning")).to_be_visible()
                assert marks(page) == before
            draw(page, *first(position, "right"))
            message(page).to_contain_text("Right, because")
            page.locator(".replies button").press("Enter")
    page.goto(f"{site}#learn")
    expect(page.get_by_text("✓ done")).to_have_count(len(COURSES[game]) - 2)
    assert not any("/api/" in url and "records" not in url for url in requests)


@pytest.mark.parametrize("name", ["rules", "whole-chart"])
@pytest.mark.parametrize("game", KITS)
def test_a_chart_is_finished_with_show_me_at_hand(visit, site, check_access, game, name):
    page = visit(f"{site}#learn-{game}-{name}", **PHONE)
    check_access(page)
    page.get_by_role("button", name="Try it").press("Enter")
    press(page, "h")
    message(page).to_contain_text("Something follows there")
    check_access(page)
    [lesson] = [each for each in COURSES[game] if each["name"] == name]
    chart = chart_from_code(lesson["positions"][0]["code"])
    [solution], board = gempin.solve(chart), marks(page)
    if game == "marker":
        for pane in (pane for relic in relics_of(solution) for pane in joined_order(relic)):
            if board[pane[0] * chart.cols + pane[1]] == ".":
                cell(page, pane).tap()
    else:
        for at, sign in enumerate("".join(solution)):
            if sign != board[at]:
                draw(page, [divmod(at, chart.size)], sign)
    message(page).to_have_text("Solved!")


def test_a_link_is_drawn_by_keys_though_the_wall_on_the_way_is_refused(visit, site, check_access):
    page = visit(f"{site}#learn-one-way")
    check_access(page)
    page.get_by_role("button", name="Try it").press("Enter")
    position = COURSES["marker"][2]["positions"][0]
    chart = chart_from_code(position["code"])
    right = (mark_of(key, chart) for key, (kind, _) in position["verdicts"].items() if kind == "right")
    one, other = next(cells for cells, sign in right if sign == "link")
    key = "d" if one[0] == other[0] else "s"
    press(page, *["ArrowRight"] * chart.open_panes.index(one), key, key)
    message(page).to_contain_text("Right, because")
    page.goto(f"{site}#learn")
    expect(page.get_by_role("heading", level=1)).to_have_text("Lessons")
    check_access(page)


def test_a_chart_loads_no_lesson_until_its_hint_is_followed_to_one(visit, site):
    page = visit(f"{site}#{GYOKU.code}")
    hint(page)
    assert "lesson" not in page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join()")
    page.get_by_role("link", name="gem-room").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Room for the stones")
    click(page, "Help")
    expect(page.locator("dialog")).to_contain_text("How to play Gyokuseki")


def test_show_me_does_not_ask_for_a_gem_that_is_placed_already(visit, site):
    [position] = next(each for each in COURSES["gyoku"] if each["name"] == "whole-chart")["positions"]
    page = visit(f"{site}#learn-gyoku-whole-chart")
    page.get_by_role("button", name="Try it").press("Enter")
    for row, line in enumerate(gempin.solve(chart_from_code(position["code"]))[0]):
        cell(page, (row, line.index("*"))).click()
    press(page, "h", "h")
    message(page).to_contain_text("2 of 2")
    assert "gem" not in page.locator(".message p").first.inner_text().split(":")[0]
