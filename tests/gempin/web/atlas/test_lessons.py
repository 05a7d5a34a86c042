"""The lessons: their data is true, and a player gets through them."""

import json

import pytest
from playwright.sync_api import expect

import catalog
import gempin
from chartkit.bitsets import bits
from chartkit.explaining.reasoner import ANY
from chartkit.games import KITS, chart_from_code
from gempin.web.assets import WEB
from marker.chart import relics_of
from scripts import lesson_texts
from tests.support.browser import PHONE, cell, click, hint, marks, message, middle, mouse_drag, press
from tests.support.helpers import GYOKU, joined_order

COURSES = json.loads((WEB / "atlas" / "static" / "lessons.json").read_text())
LESSONS = [(game, lesson) for game, course in COURSES.items() for lesson in course]
PENCILS = {".": "Empty", ".o": "No gem", "o*": "Circle", ".*": "No stone"}


def test_every_technique_has_a_lesson_with_its_current_words_on_unpublished_charts():
    published = {chart.twin_key for chart in catalog.charts()}
    for game, course in COURSES.items():
        assert {lesson["name"] for lesson in course} == {"rules", "whole-chart", *KITS[game].technique_names}
        for lesson, words in zip(course, lesson_texts.COURSES[game], strict=True):
            assert (words.name, words.idea) == (lesson["name"], lesson["idea"])
            assert all(position["task"].startswith(words.task) for position in lesson["positions"])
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
    key = next(key for key, (own, _) in position["verdicts"].items() if own == kind)
    return mark_of(key, chart_from_code(position["code"]))


def make_the_step(page, position):
    """With no change of tool."""
    [step] = position["steps"]
    if "tool" not in position:
        return mouse_drag(page, joined_order(relic_of(position)))
    mark = next(each for each in step["marks"] if position["tool"] in (each.get("may"), each.get("is")))
    (x1, y1), (x2, y2) = (middle(page, each) for each in mark.get("seam") or [mark["cell"]] * 2)
    return page.touchscreen.tap((x1 + x2) / 2, (y1 + y2) / 2)


def relic_of(position):
    [solution] = gempin.solve(chart_from_code(position["code"]))
    return next(relic for relic in relics_of(solution) if tuple(position["steps"][0]["focus"][0]) in relic)


@pytest.mark.parametrize("game", KITS)
def test_every_exercise_is_done_with_the_tool_that_it_starts_with(visit, site, game):
    page = visit(f"{site}#{GYOKU.code}", **PHONE)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for lesson in (each for each in COURSES[game] if "example" in each):
        page.goto(f"{site}#learn-{game}-{lesson['name']}")
        expect(page.get_by_role("heading", level=1)).to_have_text(lesson["title"])
        page.get_by_role("button", name="Try it").press("Enter")
        for position in lesson["positions"]:
            make_the_step(page, position)
            message(page).to_contain_text("Right, because")
            page.locator(".replies button").press("Enter")
    page.goto(f"{site}#learn")
    expect(page.get_by_text("✓ done")).to_have_count(len(COURSES[game]) - 2)
    assert not any("/api/" in url and "records" not in url for url in requests)


@pytest.mark.parametrize("game", KITS)
def test_a_wrong_mark_is_refused_and_gives_no_answer_away(visit, site, game):
    lesson = COURSES[game][1]
    page = visit(f"{site}#learn-{game}-{lesson['name']}", **PHONE)
    page.get_by_role("button", name="Try it").press("Enter")
    before = marks(page)
    position = lesson["positions"][0]
    found = {key.split(" ")[0] for key, (kind, _) in position["verdicts"].items() if kind == "right"}
    elsewhere = {key: verdict for key, verdict in position["verdicts"].items() if key.split(" ")[0] not in found}
    draw(page, *first(position | {"verdicts": elsewhere}, "wrong"))
    expect(page.locator(".message.warning")).to_be_visible()
    assert marks(page) == before
    assert "the solution has" not in json.dumps(COURSES)


def test_every_mark_that_a_technique_gives_is_accepted():
    for game, lesson in LESSONS:
        for position in lesson["positions"] if lesson["name"] != "what-if" and "example" in lesson else ():
            chart = chart_from_code(position["code"])
            played, reasoner = KITS[game].game.replay(chart, position["log"]).game, KITS[game].reasoner(chart)
            page = reasoner.page_with([*played._placed(played._position), *played.pencil])
            [technique] = [each for each in reasoner.techniques if each.name == lesson["name"]]
            singles = [1 << bit for bit in bits(sum({one for _, one in reasoner.suppositions(page)}))]
            given = 0
            for place in range(1 if technique.scope == "board" else len(reasoner.reach)):
                for wanted in [ANY, *singles]:
                    for finding in technique.find(reasoner, page, place, wanted):
                        given |= finding.draws
                if lesson["name"] == "stranded-pane":
                    given |= reasoner.look(page, place, deep=True)
            assert given & ~page.drawn
            for mark in reasoner.marks(page, given & ~page.drawn):
                key = ",".join(str(row * chart.shape[1] + col) for row, col in mark.cells)
                sign = mark.may if game == "gyoku" else mark.kind
                assert position["verdicts"][f"{key} {sign}"][0] == "right", (lesson["name"], mark)


def test_the_rules_lesson_names_the_rule_that_a_second_gem_breaks(visit, site):
    page = visit(f"{site}#learn-gyoku-rules")
    page.get_by_role("button", name="Try it").press("Enter")
    rows = [marks(page)[at : at + 4] for at in range(0, 16, 4)]
    row = next(at for at, line in enumerate(rows) if "*" in line and "." in line)
    cell(page, (row, rows[row].index("."))).click()
    message(page).to_contain_text(f"No. Row {row + 1} has 2 gems")


def test_the_idea_escape_and_a_reload_keep_the_exercise_and_its_board(visit, site):
    page = visit(f"{site}#learn-gyoku-rules")

    def place_the_gem(order):
        position = COURSES["gyoku"][0]["positions"][order]
        cell(page, position["steps"][0]["cells"][0]).click()
        return position["steps"][1]["cells"][0]

    page.get_by_role("button", name="Try it").press("Enter")
    stone = place_the_gem(0)
    press(page, "2")
    cell(page, stone).click()
    page.get_by_role("button", name="Next").press("Enter")
    start = marks(page)
    place_the_gem(1)
    board = marks(page)
    for leave in (lambda: page.get_by_role("button", name="The idea").press("Enter"), lambda: press(page, "Escape")):
        leave()
        page.get_by_role("button", name="Try it").press("Enter")
        assert marks(page) == board != start
    page.reload()
    expect(page.locator(".lesson-title")).to_contain_text("2 of 2")
    assert marks(page) == board
    press(page, "z")
    assert marks(page) == start


def test_a_lesson_asks_for_no_mere_possibility_and_its_help_has_only_its_own_keys(visit, site):
    page = visit(f"{site}#learn-gyoku-all-fillings")
    page.get_by_role("button", name="Try it").press("Enter")
    press(page, "h", "h")
    message(page).to_contain_text("Now draw it")
    page.get_by_role("button", name="Show each").press("Enter")
    message(page).to_contain_text("Possibility 1")
    message(page).not_to_contain_text("draw it")
    click(page, "Help")
    keys = page.locator("dialog th").all_text_contents()
    assert "Show me, H" in keys
    assert not {"Check", "Restart", "⚑, P", "Hint, H"} & set(keys)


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


def test_a_link_is_drawn_by_two_presses_and_the_first_is_not_refused(visit, site, check_access):
    page = visit(f"{site}#learn-one-way")
    check_access(page)
    page.get_by_role("button", name="Try it").press("Enter")
    position = COURSES["marker"][2]["positions"][0]
    chart = chart_from_code(position["code"])
    right = (mark_of(key, chart) for key, (kind, _) in position["verdicts"].items() if kind == "right")
    one, other = next(cells for cells, sign in right if sign == "link")
    key = "d" if one[0] == other[0] else "s"
    press(page, *["ArrowRight"] * chart.open_panes.index(one), key)
    expect(page.locator(".message:not(.warning)")).to_have_text("Press it again for a link.")
    press(page, key)
    message(page).to_contain_text("Right, because")
    page.goto(f"{site}#learn")
    expect(page.get_by_role("heading", level=1)).to_have_text("Lessons")
    check_access(page)


def test_a_chart_loads_no_lesson_until_its_hint_is_followed_to_one(visit, site):
    page = visit(f"{site}#{GYOKU.code}")
    hint(page)
    assert "lesson" not in page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join()")
    page.get_by_role("link", name="Room for the stones").click()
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


def try_lesson(visit, site, game, name):
    page = visit(f"{site}#learn-{game}-{name}", **PHONE)
    page.get_by_role("button", name="Try it").press("Enter")
    return page, next(each for each in COURSES[game] if each["name"] == name)["positions"][0]


@pytest.mark.parametrize("name", ["fill-sightline", "circle-count", "what-if"])
def test_the_right_cell_with_another_tool_is_told_which_tool(visit, site, name):
    page, position = try_lesson(visit, site, "gyoku", name)
    [cells], verdicts = first(position, "right")[:1], position["verdicts"]
    place = cells[0][0] * chart_from_code(position["code"]).size + cells[0][1]
    draw(page, cells, next(sign for sign in ("*", "o", ".") if verdicts.get(f"{place} {sign}", [""])[0] == "wrong"))
    message(page).to_contain_text("Right place, but another mark. Choose ")


def test_a_task_that_counts_what_is_missing_goes_once_something_is_placed(visit, site):
    page, position = try_lesson(visit, site, "marker", "rules")
    message(page).to_contain_text("Two relics are missing")
    mouse_drag(page, joined_order(relic_of(position)))
    message(page).not_to_contain_text("Two relics are missing")


def test_with_panes_in_hand_show_me_asks_for_a_relic(visit, site):
    page, _ = try_lesson(visit, site, "marker", "whole-relic")
    press(page, "h", "h")
    message(page).to_contain_text("Make a relic of")
    message(page).to_contain_text("Now place it")
