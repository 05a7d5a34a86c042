"""Both games and the workbench in Firefox and in WebKit, the engine of Safari. They run only on request:

    GEMPIN_OTHER_BROWSERS=1 xvfb-run scripts/test tests/gempin/web/test_other_browsers.py

That needs Firefox with geckodriver, and WebKitGTK's WebKitWebDriver, on the PATH.
"""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

import catalog
import gempin
from marker.chart import relics_of
from tests.support.browser import Server, other_site, post_with_frame, records
from tests.support.helpers import AMBIGUOUS, GEMPIN, MARKER, joined_order, wait_for

pytestmark = pytest.mark.skipif(not os.environ.get("GEMPIN_OTHER_BROWSERS"), reason="set GEMPIN_OTHER_BROWSERS to run")


@pytest.fixture(params=["firefox", "webkit"])
def driver(request):
    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        browser = webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    else:
        browser = webdriver.WebKitGTK(service=webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))
    browser.implicitly_wait(20)
    yield browser
    browser.quit()


ROOTS = '[document, document.querySelector("gempin-chart")?.shadowRoot]'
FOUND = f"{ROOTS}.map((root) => root?.querySelector(arguments[0])).find(Boolean)"


def find(driver, selector):
    return wait_for(lambda: driver.execute_script(f"return {FOUND}", selector))


def says(driver, selector, text):
    wait_for(lambda: text in driver.execute_script(f"return {FOUND}?.textContent ?? ''", selector))


def press(driver, *keys):
    ActionChains(driver).send_keys(*keys).perform()


def enter(driver, name):
    driver.find_element(By.XPATH, f"//button[normalize-space() = '{name}']").send_keys(Keys.ENTER)


def drag(driver, chart, cells):
    actions = ActionChains(driver, duration=0)
    for order, (row, col) in enumerate(cells):
        actions.move_to_element(find(driver, f"#cell-{row * chart.shape[1] + col}"))
        if not order:
            actions.click_and_hold()
    actions.release().perform()


@pytest.mark.parametrize("chart_id", ["gyoku-4x4-001", "marker-4x4-001"])
def test_a_chart_is_solved_for_a_signed_record_and_hinted_at(driver, tmp_path, chart_id):
    server, chart = Server(tmp_path / "records.sqlite3"), catalog.load(chart_id)
    try:
        driver.get(f"{server.url}#{chart_id}")
        says(driver, ".best", "No public best")
        server.backdate_attempts(9)
        [solution] = gempin.solve(chart)
        if chart.game == "marker":
            for relic in relics_of(solution):
                drag(driver, chart, joined_order(relic))
        else:
            for at, sign in enumerate("".join(solution)):
                if sign != ".":
                    press(driver, "1" if sign == "*" else "2")
                    drag(driver, chart, [divmod(at, chart.size)])
        says(driver, "dialog", "Verified")
        find(driver, "#nickname").send_keys("Quartz", Keys.ENTER)
        says(driver, "dialog", "Signed as Quartz")
        assert records(server)[chart_id]["name"] == "Quartz"
        enter(driver, "Play again")
        press(driver, "h")
        says(driver, ".message", "1 of 2")
        press(driver, "h")
        driver.save_screenshot(tmp_path / "hint.png")
        press(driver, Keys.ESCAPE)
        says(driver, ".message", "placed")
        driver.get(f"{server.url}#learn-{chart.game}-what-if")
        enter(driver, "Try it")
        says(driver, ".message", "Find")
    finally:
        server.kill()


def test_a_static_site_gives_hints(driver, tmp_path, from_npm):
    catalog.add(catalog.init(tmp_path / "own", "moss").folder, [MARKER])
    gempin.site(tmp_path / "site", catalog=tmp_path / "own", pyodide=from_npm("pyodide"), jobs=1)
    with other_site(tmp_path / "site") as address:
        driver.get(f"{address}/#{MARKER.code}")
        find(driver, ".board")
        press(driver, "h")
        says(driver, ".message", "1 of 2")


def test_the_workbench_mends_and_saves_a_chart(driver, tmp_path):
    command = [*GEMPIN, "edit", AMBIGUOUS.code, "--no-browser", "--port", "0", "-o", "chart.txt"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            driver.get(server.stdout.readline().strip())
            says(driver, ".verdict", "Ambiguous")
            find(driver, ".findings[aria-busy=false]")
            driver.save_screenshot(tmp_path / "workbench.png")
            press(driver, "1")
            says(driver, ".verdict", "Unique")
            enter(driver, "Save")
            says(driver, "#saved", "Saved in")
            driver.refresh()
            says(driver, ".verdict", "Unique")
        finally:
            server.kill()
    assert gempin.verify(next(gempin.read(tmp_path / "chart.txt")))


def test_a_frame_on_another_site_takes_a_drag_and_is_covered_again_after_a_reload(driver, tmp_path):
    chart = catalog.load("marker-4x4-001")
    first, second, *_ = relics_of(gempin.solve(chart)[0])
    with other_site(tmp_path) as blog:
        server = Server(tmp_path / "records.sqlite3", "--allow-embedding", blog)
        (tmp_path / "post.html").write_text(post_with_frame(server.url, chart.id))
        try:
            driver.set_window_size(900, 900)
            for relic in (first, second):
                driver.get(f"{blog}/post.html") if relic is first else driver.refresh()
                driver.switch_to.frame(find(driver, "iframe"))
                find(driver, ".cover button").click()
                says(driver, ".eligibility", "Local-only")
                drag(driver, chart, joined_order(relic))
                assert "relic" in find(driver, f"#cell-{min(relic)[0] * 4 + min(relic)[1]}").get_attribute("aria-label")
                driver.switch_to.default_content()
            assert records(server) == {}
        finally:
            server.kill()
