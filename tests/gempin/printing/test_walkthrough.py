"""Illustrated solves: the page in Chromium, the PDF, and a notebook's pictures."""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import catalog
import gempin
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER

HARD = catalog.load("marker-6x6-040")


def test_the_page_steps_by_button_and_key_and_asks_for_nothing(browser, tmp_path):
    title = "</title><img src=x>"
    found = [gempin.explain(chart) for chart in (replace(HARD, title=title), GYOKU)]
    gempin.walkthrough(found, tmp_path / "solve.html")
    page, troubles = browser.new_page(), []
    page.on("request", lambda request: request.url.endswith("solve.html") or troubles.append(request.url))
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", lambda error: troubles.append(error))
    page.goto((tmp_path / "solve.html").as_uri())
    caption = expect(page.locator("figcaption:visible"))
    expect(page.locator("h1:visible")).to_contain_text(title)
    page.get_by_role("button", name="Next").click()
    caption.to_contain_text(found[0].steps[0].text)
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    caption.to_contain_text(found[0].steps[1].text)
    page.get_by_label("Chart").select_option(index=1)
    page.keyboard.press("ArrowRight")
    caption.to_contain_text(found[1].steps[0].text)
    assert troubles == []
    page.close()


def test_the_pdf_holds_every_step_and_every_step_of_a_chain(cli):
    assert cli("explain", HARD.id, "-o", "solve.pdf").code == 0
    text = " ".join(" ".join(page.extract_text() for page in PdfReader("solve.pdf").pages).split())
    steps = gempin.explain(HARD).steps
    assert any(step.chain for step in steps)
    assert all(each.text in text for step in steps for each in (step, *step.chain))


def test_nothing_is_written_for_a_chart_without_steps_or_under_another_name(cli):
    assert cli("explain", GYOKU.code, AMBIGUOUS.code, "-o", "solve.html").code == 1
    assert cli("explain", GYOKU.code, "-o", "solve.txt").code == 2
    with pytest.raises(ValueError, match="explained"):
        gempin.walkthrough(gempin.explain(AMBIGUOUS), "solve.html")
    assert list(Path().iterdir()) == []


def test_a_notebook_gets_pictures_of_steps_and_solutions():
    found = gempin.explain(MARKER)
    assert found._repr_html_().count("<figure") == len(found.steps) + 2
    assert len(ElementTree.fromstring(gempin.solve(AMBIGUOUS)._repr_svg_()).findall("{*}g")) == 2
    assert gempin.explain(AMBIGUOUS)._repr_html_() is None


def test_every_board_has_one_size_and_fits_the_window_the_key_is_at_hand_and_a_reload_keeps_the_step(browser, tmp_path):
    gempin.walkthrough(gempin.explain(catalog.load("marker-6x6-038")), tmp_path / "solve.html")
    page = browser.new_page(viewport={"width": 1000, "height": 600})
    page.goto((tmp_path / "solve.html").as_uri())
    width = page.locator("figure:visible svg").bounding_box()["width"]
    for _ in range(page.locator("figure").count() - 1):
        page.keyboard.press("ArrowRight")
        box = page.locator("figure:visible svg").first.bounding_box()
        assert (box["y"] + box["height"] <= 600, box["width"]) == (True, width)
    page.reload()
    assert page.locator("figure:visible").inner_text().startswith("End.")
    page.get_by_role("button", name="Key").click()
    for meaning in ("a wall", "a link", "a pin on a seam", "would strand", "bold: new", "dashed", "where to look"):
        assert page.locator("dialog li", has_text=meaning).locator("svg").is_visible()
    page.close()


def test_a_link_to_a_step_opens_afresh_and_charts_of_one_size_have_names_of_their_own(browser, tmp_path):
    gempin.walkthrough([gempin.explain(chart) for chart in GYOKU.twins()[:2]], tmp_path / "solve.html")
    page = browser.new_page()
    page.goto((tmp_path / "solve.html").as_uri())
    assert page.locator("option").all_inner_texts() == ["1. Gyokuseki 4×4", "2. Gyokuseki 4×4"]
    target = page.locator("figure[id]").last
    link = f"{(tmp_path / 'solve.html').as_uri()}#{target.get_attribute('id')}"
    page.goto("about:blank")
    page.goto(link)
    expect(target).to_be_visible()
    page.close()
