"""The JavaScript engine is the Python one. None of this needs a page, so it runs in Node."""

import json
import os
import re
from collections import Counter

import hypothesis
import pytest

import catalog
import chartkit
import gempin
import gyoku
from chartkit.games import KITS, NAMES, chart_from_dict, kit_of
from chartkit.generating.rng import Rng
from chartkit.playing.saves import Save
from scripts import make_vectors
from tests.support.helpers import GYOKU, MARKER, ROOT
from tests.support.random_charts import random_chart, rngs

GAMES = 40 * int(os.environ.get("GEMPIN_RANDOM_RUNS", 1))
METHODS = {"go-back": "goBack", "rub-out": "rubOut", "brush": "choose"}


def as_json(value):
    return json.loads(json.dumps(value))


def in_either_language(message):
    """Each quotes a value in its own way."""
    for ours, theirs in (("None", "null"), ("True", "true"), ("False", "false")):
        message = message.replace(ours, theirs)
    return re.sub(r"""['" ]""", "", message)


def comparable(vector, error_name=""):
    for step in vector["steps"]:
        if "error" in step:
            step["error"] = in_either_language(error_name + step["error"])
        if "save" in step:
            step["save"] = json.loads(step["save"])
    return vector


def error_of(call, *given):
    with pytest.raises(ValueError) as raised:  # noqa: PT011
        call(*given)
    return {"error": type(raised.value).__name__, "message": str(raised.value)}


def assert_same_errors(ported, expected):
    for errors in zip(ported, expected, strict=True):
        theirs, ours = ([each.get("error"), in_either_language(each.get("message", ""))] for each in errors)
        assert theirs == ours


def test_it_replays_the_conformance_vectors(in_node):
    vectors = [json.loads(line) for line in (make_vectors.FILE.read_text() + make_vectors.text(seed=1)).splitlines()]
    for ported, vector in zip(in_node("vector", vectors), vectors, strict=True):
        assert comparable(ported) == comparable(vector, "MoveError: ")
    steps = [step for vector in vectors for step in vector["steps"]]
    assert sum("error" in step for step in steps) == 2 * len(make_vectors.CHARTS) * len(make_vectors.MALFORMED)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_it_replays_the_vectors_of_earlier_releases(in_node, version):
    lines = (ROOT / f"tests/data/stored/vectors-v{version}.jsonl").read_text().splitlines()
    vectors = list(map(json.loads, lines))
    for ported, vector in zip(in_node("vector", vectors), vectors, strict=True):
        assert [step["state"] for step in ported["steps"]] == [step["state"] for step in vector["steps"]]


def test_it_reads_and_writes_charts_of_every_size(in_node):
    charts = [random_chart(game, side, 22 - side, Rng(side)) for game in KITS for side in range(2, 21)]
    expected = [{"code": chart.code, "chart": chart.to_dict()} for chart in charts]
    assert in_node("fromCode", [chart.code.upper() for chart in charts]) == expected
    assert in_node("fromJSON", [chart.to_dict() for chart in charts]) == expected
    assert in_node("fromJSON", [f"\ufeff{json.dumps(chart.to_dict())}\r\n" for chart in charts]) == expected


def test_it_reads_json_as_loosely_as_python_does(in_node):
    window = MARKER.to_dict()
    given = [kit.example.to_dict() | {"game": name.title()} for name, kit in NAMES.items()]
    given += [window | {"seams": [seam[::-1] for seam in window["seams"][::-1]], "grade": "easy", "title": None}]
    given += [window | {"id": "a", "title": "<b>灯</b>", "author": "", "tags": ["x"]}, window | {"tags": []}]
    charts = map(chart_from_dict, given)
    assert in_node("fromJSON", given) == [{"code": chart.code, "chart": chart.to_dict()} for chart in charts]


def test_it_refuses_a_malformed_chart_in_pythons_words(in_node):
    tray, window = GYOKU.to_dict(), MARKER.to_dict()
    pane, [seam, *_] = window["sealed"][0], window["seams"]
    given = [None, [], {}, {"game": "sudoku"}, {"game": 1}, {"game": "marker", "rows": 4}]
    given += [tray | change for change in ({"size": 21}, {"size": "4"}, {"top": "2111"}, {"left": [1]}, {"id": 7})]
    given += [tray | {"right": [1, 1, 1, bad]} for bad in (0, 5, 1.5, "1", True)]
    given += [tray | {"tags": "x"}, tray | {"tags": [1]}, tray | {"title": "\ud800"}, window | {"cols": 1}]
    given += [window | {"pins": bad} for bad in ([3], [[0, 4]], [pane], [[0, 0], [0, 0]], None)]
    given += [window | {"seams": bad} for bad in ([seam[:1]], [[[0, 3], [1, 0]]], [seam, seam[::-1]])]
    given += [window | {"sealed": [pane, pane]}]
    given += [window | {"pins": [], "sealed": [[row, col] for row in range(4) for col in range(4)]}]
    assert_same_errors(in_node("fromJSON", given), [error_of(chart_from_dict, each) for each in given])


def test_it_takes_no_slip_in_a_code(in_node):
    slips = [GYOKU.code[:-1], GYOKU.code.replace("_1", "_2"), MARKER.code.replace("4x4", "4x5"), "g4_", "g1_00000"]
    slips += [GYOKU.code.replace("_", "_0"), f"{MARKER.code}0", "gyoku-4x4-001", "", None]
    assert {each.get("error") for each in in_node("fromCode", slips)} == {"ChartError"}


def random_game(rng):
    """The calls to make in JavaScript, and a Python game that has had them."""
    labels = {"title": "".join(rng.choice('a"\\\n\x7f\u2028é灯🏮') for _ in range(4)), "tags": ["b", "a"]}
    name = rng.choice(list(KITS))
    chart = chart_from_dict(rng.choice(catalog.charts(name, 4) + catalog.charts(name, 5)).to_dict() | labels)
    seconds, now = rng.choice([rng.below(200_000), 100_000]) / rng.choice([1, 16, 1000, 2000, 7919]), 0
    game = kit_of(chart).game(chart, clock=lambda: now)
    now, calls, results = seconds, [], []
    for _ in range(rng.below(40)):
        if rng.happens(0.3):
            # From another game, so that only following it can mark this one as aided.
            hint = rng.choice([type(game).hint, type(game).next_step])(game.replay(chart, game.log).game)
            calls.append(["follow", hint.to_dict()])
            results.append(game.follow(hint))
        else:
            name, *given = move = make_vectors.random_move(chart, rng)
            is_method = name not in ("follow", "hint", "check")
            given = [given] if name == "place" and len(given) == 2 else given
            calls.append([METHODS.get(name, name), *given] if is_method else ["play", move])
            results.append((refusal := game.play(move)) and vars(refusal))
    return {"chart": chart.to_dict(), "calls": calls, "seconds": seconds}, results, game


def test_logs_and_saves_of_either_language_give_the_same_state_in_the_other(in_node):
    met = Counter()

    @hypothesis.settings(max_examples=GAMES)
    @hypothesis.given(rngs())
    def check(rng):
        asked, expected, game = random_game(rng)
        [ported], [from_save] = in_node("play", [asked]), in_node("resume", [game.save()])
        [from_log] = in_node("replay", [{"code": game.chart.code, "log": game.log}])
        assert (ported["results"], ported["state"], ported["log"]) == (expected, game.state(), as_json(game.log))
        assert json.loads(ported["save"]) == json.loads(game.save())
        again = game.resume(ported["save"], clock=lambda: 0)
        assert (again.log, again.elapsed) == (game.log, game.elapsed)
        kept = {"state": again.state(), "log": again.log, "elapsed": again.elapsed, "chart": again.chart.to_dict()}
        assert from_save == as_json(kept)
        replay = game.replay(game.chart, ported["log"])
        outcome = {key: vars(replay)[key] for key in ("solved", "aided", "moves")}
        assert from_log == outcome | {"state": replay.game.state()}
        met.update([*game.local_reasons, game.solved])

    check()
    assert min(met["hinted"], met[False]) > GAMES / 3
    assert min(met[True], met["expired"]) > 0


def test_the_saves_of_earlier_releases_open(in_node):
    saves = [path.read_text() for path in sorted((ROOT / "tests/data/stored").glob("*-save-*.json"))]
    for ported, save in zip(in_node("resume", saves), saves, strict=True):
        game = KITS[ported["chart"]["game"]].game.resume(save, clock=lambda: 0)
        assert (ported["state"], ported["elapsed"]) == (game.state(), game.elapsed)
    assert len(saves) == 3


def test_it_refuses_a_damaged_save_or_log_in_pythons_words(in_node):
    game = gyoku.Game(GYOKU)
    game.tap((0, 3))
    save = json.loads(game.save())
    changes = [{"format": "x"}, {"version": 2}, {"version": "1"}, {"log": None}, {"elapsed": -1}, {"elapsed": "1"}]
    changes += [{"log": [["tap", [0, 2]]]}, {"elapsed": 99}, {"checksum": None}]
    saves = [game.save()[:-1], "[]", "null", *(save | change for change in changes)]
    saves += [Save(save["chart"], [["undo", 1]], 1.0).dumps()]
    saves += [Save(save["chart"] | {"size": 5}, [], 1.0).dumps()]
    assert_same_errors(in_node("resume", saves), [error_of(gyoku.Game.resume, each) for each in saves])
    logs = [None, {}, [["undo"], ["tap", 3]], [["undo"]] * 20_001, [["drag", [[0, 0]] * 20_001]]]
    ported = in_node("replay", [{"code": GYOKU.code, "log": log} for log in logs])
    assert_same_errors(ported, [error_of(gyoku.Game.replay, GYOKU, log) for log in logs])


def test_a_log_that_is_too_long_to_replay_is_local_only_and_still_resumes(in_node):
    calls = [["drag", [[0, 0]] * chartkit.MAX_LOG_LENGTH], ["undo"]]
    at_limit, over = in_node("play", [{"chart": GYOKU.to_dict(), "calls": calls[:n], "seconds": 0} for n in (1, 2)])
    assert (at_limit["state"]["local_reasons"], over["state"]["local_reasons"]) == ([], ["overlong"])
    assert in_node("resume", [over["save"]])[0]["state"]["local_reasons"] == ["resumed", "overlong"]


def test_the_package_has_the_version_of_gempin():
    assert json.loads((ROOT / "gempin/web/npm/package.json").read_text())["version"] == gempin.__version__
