"""`gempin.site` and `gempin.app`, as a program of the user's own calls them."""

import json
import re

import jsonschema
import openapi_spec_validator
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

import catalog
import gempin
from catalog import ids
from tests.support.browser import solving_log
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER

WINDOW, TRAY = "moss-marker-4x4-001", "moss-gyoku-4x4-001"
PLAYER = {"player": "player-0123456789"}


@pytest.fixture
def own(tmp_path):
    catalog.add(catalog.init(tmp_path / "own", "moss").folder, [MARKER, GYOKU])
    return tmp_path / "own"


@pytest.fixture
def client(own, tmp_path):
    mounted = Mount("/games/daily", gempin.app(catalog=own, records=tmp_path / "db"))
    with TestClient(Starlette(routes=[mounted]), base_url="http://testserver/games/daily/") as client:
        yield client


def test_site_writes_what_the_command_does(own, cli, clock, tmp_path):
    catalog.schedule(own, [WINDOW, TRAY], "today")
    notes = []
    assert gempin.site("called", catalog=own, on_note=notes.append) == [WINDOW]
    assert "leaves out 1 chart" in notes[0]
    assert cli("site", "typed", "--catalog", own).code == 0
    called, typed = (
        {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}
        for folder in (tmp_path / "called", tmp_path / "typed")
    )
    assert called == typed
    assert len(gempin.site("preview", catalog=catalog.Catalog(own), date="2027-01-11")) == 2


@pytest.mark.parametrize("publish", [lambda own: gempin.site("site", catalog=own), lambda own: gempin.app(catalog=own)])
def test_nothing_publishes_a_chart_that_is_not_unique(own, publish, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    forged = "moss-gyoku-4x4-002"
    line = AMBIGUOUS.to_dict() | {"id": forged, "code": AMBIGUOUS.code, "grade": "easy"}
    for name, added in (("charts.jsonl", json.dumps(line)), ("pins.sha256", ids.fingerprint_line(forged, AMBIGUOUS))):
        (own / name).write_text(f"{(own / name).read_text()}{added}\n")
    with pytest.raises(gempin.ChartError, match=f"{forged}: ambiguous"):
        publish(own)
    assert not (tmp_path / "site").exists()


def test_a_mounted_app_serves_its_pages_under_its_path(client):
    assert client.get("http://testserver/games/daily").url.path == "/games/daily/"
    [script] = re.findall(r'src="(assets/.*?)"', client.get("").text)
    assert client.get(script).status_code == 200
    assert {chart["id"] for chart in client.get("charts.json").json()["charts"]} == {WINDOW, TRAY}
    assert client.get("http://testserver/charts.json").status_code == 404


def test_every_route_does_what_the_document_says(client, monkeypatch):
    document, called = client.get("api/openapi.json").json(), set()
    openapi_spec_validator.validate(document)
    assert document["servers"] == [{"url": "/games/daily"}]

    def fits(value, part):
        schema = part["content"]["application/json"]["schema"] | {"components": document["components"]}
        return jsonschema.Draft202012Validator(schema).is_valid(value)

    def call(name, status=200, /, **body):
        [(method, operation)] = document["paths"][f"/api/{name}"].items()
        reply = client.request(method, f"api/{name}", json=PLAYER | body if method == "post" else None)
        assert reply.status_code == status, reply.text
        assert fits(reply.json(), operation["responses"].get(str(status), operation["responses"]["default"]))
        if method == "post":
            assert fits(PLAYER | body, operation["requestBody"]) == (status != 400)
        if status == 200:
            kind = operation["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
            assert reply.json().keys() == document["components"]["schemas"][kind]["properties"].keys()
        called.add(f"/api/{name}")
        return reply.json()

    monkeypatch.setattr("gempin.web.atlas.referee.least_seconds", lambda _log: 0)
    attempt = call("start", chart=WINDOW)["attempt"]
    assert call("standing", attempt=attempt)["eligible"]
    assert call("finish", attempt=attempt, log=solving_log(MARKER), millis=9000)["verified"]
    call("name", attempt=attempt, name="Quartz")
    assert call("records")["records"] == {WINDOW: {"millis": 9000, "name": "Quartz"}}
    assert call("start", chart=WINDOW)["own"]["millis"] == 9000
    for route in ("hint", "step"):
        for log in ([], [["tap", [0, col]] for col in range(4)]):
            call(route, code=GYOKU.code, log=log)
    call("start", 404, chart="moss-marker-4x4-999")
    for name, body in (("start", {}), ("start", {"chart": 5}), ("finish", {"attempt": attempt, "millis": -1})):
        call(name, 400, **body)
    assert called == document["paths"].keys()


def test_a_site_with_no_manifest_loses_its_old_scripts_and_nothing_else(own, tmp_path):
    old = ["common/static/engine/play.js", "atlas/static/playing.js"]
    for name in [*old, "common/logo.svg", "charts.json"]:
        (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / name).write_text('{"format":"gempin-site","charts":[]}')
    gempin.site(tmp_path / "site", catalog=own, jobs=1)
    assert [(tmp_path / "site" / name).exists() for name in [*old, "common/logo.svg"]] == [False, False, True]
