"""Who may ask, what may be written, and what becomes of work that nobody waits for."""

import json
import signal
import threading
from contextlib import contextmanager
from dataclasses import replace

import httpx2
import pytest
import uvicorn
from starlette.testclient import TestClient

import catalog
import gempin
from gempin.web.assets import assets_of
from gempin.web.atlas.edition import Edition
from gempin.web.atlas.site_folder import write_edition
from gempin.web.common.http import listen
from gempin.web.workbench.saving import SaveFile
from gempin.web.workbench.server import Workbench, make_app
from tests.support.helpers import AMBIGUOUS, GYOKU, MARKER, wait_for

SITE = "http://127.0.0.1:8341"
TEXT = gempin.convert(GYOKU, "text") + "\n"
SKETCH = "marker\no . ? ?\n. . ? ?\n"
ENDLESS = {"text": "marker\n" + "? ? ? ? ? ? ? ? ? ?\n" * 10, "score": "99999.."}


def client_of(bench):
    return TestClient(make_app(bench, 8341), f"{SITE}/{bench.secret}/", headers={"Origin": SITE})


@pytest.fixture
def file(tmp_path):
    return tmp_path / "chart.txt"


def test_only_its_own_page_is_answered(file):
    bench = Workbench(output=SaveFile(file))
    client, secret = TestClient(make_app(bench, 8341), SITE), bench.secret
    own = {"Origin": SITE}
    refused = [
        *((path, own) for path in ("", "/wrong", f"/{secret[:-1]}", f"/{secret}x", "/é")),
        *((f"/{secret}", {"Origin": origin}) for origin in ("null", "http://127.0.0.1:8342", "http://other.invalid")),
        (f"/{secret}", {"Host": "other.invalid:8341", "Origin": "http://other.invalid:8341"}),
    ]
    for start, headers in refused:
        assert client.post(f"{start}/api/save", json={"text": TEXT}, headers=headers).status_code == 403
        reply = client.get(f"{start}/", headers=headers)
        assert (reply.status_code, secret in reply.text) == (403, False)
    assert client.post(f"/{secret}/api/save", json={"text": TEXT}).status_code == 403
    assert client.post(f"/{secret}/api/save", content=json.dumps({"text": TEXT}), headers=own).status_code == 415
    assert not file.exists()
    assert client.post(f"/{secret}/api/save", json={"text": TEXT}, headers=own).status_code == 200
    assert file.read_text() == TEXT
    assert Workbench().secret != secret


def test_it_touches_no_file_that_the_command_line_did_not_name(file):
    file.write_text(TEXT)
    client = client_of(Workbench())
    assert client.post("api/read", json={"text": str(file)}).status_code == 422
    for path in ("save", "add"):
        reply = client.post(f"api/{path}", json={"text": SKETCH, "output": str(file), "catalog": str(file.parent)})
        assert "start the workbench with" in reply.json()["message"]
    assert client.get(f"{assets_of('workbench')}/workbench/static/%2e%2e/server.py").status_code == 404
    assert (list(file.parent.iterdir()), file.read_text()) == ([file], TEXT)


def test_the_atlas_has_none_of_it(tmp_path):
    write_edition(tmp_path, Edition([]))
    files = {str(path.relative_to(tmp_path)): path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert "index.html" in files
    assert not [path for path, content in files.items() if "bench" in path or b"workbench" in content]


@pytest.mark.parametrize("text", [TEXT, GYOKU.code, gempin.convert(GYOKU, "penpa"), " moss-gyoku-4x4-001\n"])
def test_what_can_be_pasted(tmp_path, text):
    catalog.add(catalog.init(tmp_path, "moss").folder, [GYOKU])
    reply = client_of(Workbench(catalog=tmp_path)).post("api/read", json={"text": text})
    assert [each["code"] for each in reply.json()["drawings"]] == [GYOKU.code]


def test_a_file_that_no_longer_has_the_chart_is_overwritten_only_when_asked(file):
    client = client_of(Workbench(output=SaveFile(file)))
    stamp = client.post("api/save", json={"text": SKETCH}).json()["file"]["stamp"]
    assert file.read_text() == 'marker\n// complete only if "end of chart" follows\no . ? ?\n. . ? ?\n// end of chart\n'
    file.write_text(content := f"{MARKER.code}\n{AMBIGUOUS.code}\n")
    assert "already holds 2 charts" in client.post("api/save", json={"text": TEXT}).json()["warning"]
    for body in ({"was": SKETCH}, {"how": "overwrite", "stamp": stamp}):
        reply = client.post("api/save", json={"text": TEXT} | body).json()
        assert ("has changed on disk, and now holds 2 charts" in reply["warning"], file.read_text()) == (True, content)
    client.post("api/save", json={"text": TEXT, "how": "overwrite", "stamp": reply["file"]["stamp"]})
    assert file.read_text() == TEXT


OLD, NEW = (replace(chart, title="Zoë") for chart in (GYOKU, AMBIGUOUS))
OLD_KEYS = OLD.to_dict() | {"id": "mine-3", "note": "kept", "grade": "easy"}
LINES = json.dumps(MARKER.to_dict()) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "before", "old", "after"),
    [
        (
            "a.txt",
            f"Week 3\r\n{MARKER.code} // één\r\n\r\n",
            gempin.convert(replace(OLD, id="mine-3"), "text").replace("\n", "\r\n") + "\r\n",
            f"\r\n{TEXT}",
        ),
        (
            "a.txt",
            "",
            f"// proved unique, easy: {OLD.code}\n{gempin.convert(replace(OLD, id='mine-3'), 'text')}\n",
            "\n// Ça va\nMARKER\no...\no...\n",
        ),
        ("a.jsonl", LINES, json.dumps(OLD_KEYS), f"\n{LINES}"),
        ("a.json", f"[{LINES},\n", json.dumps(OLD_KEYS, indent=2), f",{LINES}]"),
    ],
    ids=["text", "generated", "lines", "array"],
)
def test_one_chart_is_replaced_or_added_and_the_rest_stays_byte_for_byte(tmp_path, encoding, name, before, old, after):
    file = tmp_path / name
    file.write_bytes((before + old + after).encode(encoding))
    charts, client = list(gempin.read(file)), client_of(Workbench(output=SaveFile(file)))
    texts = {"was": gempin.convert(OLD, "text"), "text": gempin.convert(NEW, "text")}
    place = client.post("api/save", json=texts).json()["place"]
    saved = file.read_bytes().decode(encoding)
    assert (saved.startswith(before), saved.endswith(after)) == (True, True)
    own = saved.removeprefix(before).removesuffix(after)
    assert ("mine-3" in own, "kept" in own, "easy" in own) == (True, "kept" in old, False)
    charts[place] = NEW
    added = {"text": gempin.convert(GYOKU.twins()[1], "text"), "how": "add"}
    assert [client.post("api/save", json=added).json()["place"] for _ in "12"] == [len(charts)] * 2
    assert list(gempin.read(file)) == [*charts, GYOKU.twins()[1]]
    assert file.read_bytes().decode(encoding).startswith(saved.removesuffix("\n]"))


def test_a_json_file_gets_json_and_no_sketch(tmp_path):
    client = client_of(Workbench(output=SaveFile(tmp_path / "a.json")))
    assert "cannot hold a sketch" in client.post("api/save", json={"text": SKETCH}).json()["message"]
    client.post("api/save", json={"text": TEXT})
    assert json.loads((tmp_path / "a.json").read_text()) == GYOKU.to_dict()


def test_what_the_command_cannot_work_with_is_refused_at_once(cli, tmp_path):
    (tmp_path / "bad.txt").write_text("gyoku\n1 2\n")
    for arguments in (["-o", "no/a.txt"], ["-o", "a.pdf"], ["--catalog", "."], ["bad.txt"], ["-o", "bad.txt"]):
        ran = cli("edit", "--no-browser", *arguments)
        assert (ran.code, ran.out) == (2, "")


@contextmanager
def endless_search(address):
    origin = {"Origin": address.rsplit("/", 2)[0]}
    with httpx2.stream("POST", f"{address}api/finishes", json=ENDLESS, headers=origin, trust_env=False) as reply:
        assert reply.status_code == 200
        yield


def test_work_ends_when_the_page_stops_listening():
    def working():
        return [thread for thread in threading.enumerate() if thread.name == "workbench"]

    bench, (listener, site) = Workbench(timeout=None), listen("127.0.0.1", 0)
    server = uvicorn.Server(uvicorn.Config(make_app(bench, listener.getsockname()[1]), log_config=None))
    threading.Thread(target=server.run, args=[[listener]], daemon=True).start()
    try:
        with endless_search(f"{site}{bench.secret}/"):
            wait_for(working)
        wait_for(lambda: not working())
    finally:
        server.should_exit = True


def test_ctrl_c_ends_the_server_in_the_middle_of_work(edit, capfd):
    process = edit("--timeout", "inf")
    with endless_search(process.address):
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert "Traceback" not in capfd.readouterr().err


def test_a_chosen_file_is_decoded_by_the_reader_and_its_tags_reach_the_catalog(tmp_path):
    client = client_of(Workbench(catalog=catalog.init(tmp_path, "moss").folder))
    content = json.dumps(GYOKU.to_dict() | {"title": "Café", "tags": ["été"]}, ensure_ascii=False).encode("utf-16-le")
    [found] = client.post("api/read", json={"bytes": content.decode("latin-1")}).json()["drawings"]
    added = client.post("api/add", json={"text": TEXT, "tags": found["tags"]}).json()
    assert (found["title"], catalog.Catalog(tmp_path).load(added["id"]).tags) == ("Café", ("été",))
