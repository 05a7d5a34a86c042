"""The manual's examples run, and say what the product says."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import catalog
import gempin
from chartkit.games import KITS
from scripts import doc_pictures, make_vectors
from tests.support.helpers import ROOT

PAGES = {path.name: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}


def blocks(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[name])


@pytest.mark.parametrize("name", ["README.md", "python.md", "engine.md"])
def test_the_python_examples_hold(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(name, "python")), {}, name, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert failed == 0
    assert tried > 0


@pytest.mark.parametrize(
    "name", ["README.md", "commands.md", "catalog.md", "collections.md", "publishing.md", "setting.md", "printing.md"]
)
@pytest.mark.slow
def test_the_commands_run(name, tmp_path):
    lines = [line for block in blocks(name, "sh") for line in block.splitlines() if line.startswith("gempin")]
    assert lines
    for block in (*blocks(name, "text"), *blocks(name, "toml")):
        if named := re.match(r"(?://|#) (\w+\.(txt|toml))\n", block):
            (tmp_path / named[1]).write_text(block)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for line in lines:
        ran = subprocess.run(["bash", "-o", "pipefail", "-c", line], cwd=tmp_path, env=environment, capture_output=True)
        assert ran.returncode == ("ambiguous" in line or "unfinished" in line), (line, ran.stderr)


def test_the_page_on_answers_makes_a_clean_dataset_and_scores_it(tmp_path):
    for block in (*blocks("answers.md", "text"), *blocks("answers.md", "toml"), *blocks("answers.md", "python")):
        (tmp_path / block.split()[1]).write_text(block, encoding="utf-8")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    script = "".join(blocks("answers.md", "sh"))
    ran = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=tmp_path, env=environment, capture_output=True)
    assert (ran.returncode, ran.stderr.decode().splitlines()[-1]) == (2, script.rpartition("# ")[2].strip())
    train, test = (list(gempin.read(tmp_path / f"{name}.jsonl")) for name in ("train", "test"))
    assert (len(train), len(test)) == (8, 4)
    assert not any(row.near for row in gempin.report([*catalog.charts("marker", 6), *train, *test]).rows[-12:])
    solutions = (tmp_path / "train-solutions.jsonl").read_text().splitlines()
    assert [gempin.check(chart, line).verdict for chart, line in zip(train, solutions)] == ["right"] * 8


def test_the_readme_shows_what_its_two_commands_make():
    [picture] = blocks("README.md", "text")
    for game, size in (("gyoku", 6), ("marker", 7)):
        [chart] = gempin.generate(game, size, seed=1)
        assert all(
            line in picture for line in (*str(chart).split("\n"), f"{gempin.explain(chart).grade}: {chart.code}")
        )


def test_the_format_examples_read():
    text, janko = map(gempin.parse, blocks("formats.md", "gempin"))
    assert text == gempin.parse(*blocks("formats.md", "json"))
    assert (len(text), len(janko)) == (2, 1)


@pytest.mark.slow
def test_every_technique_is_taught_with_its_real_words_and_picture():
    techniques = {each.name for kit in KITS.values() for each in kit.reasoner(kit.example).techniques}
    taught = re.findall(r"(?m)^### (\S+)", PAGES["techniques.md"])
    assert sorted(taught) == sorted({*techniques, "what-if"})
    for path, content in doc_pictures.files().items():
        assert path.read_text(encoding="utf-8") == content, path


def test_no_example_is_a_published_chart():
    codes = {code for page in PAGES.values() for code in re.findall(r"\b[gm][0-9x]+_[0-9a-z]+", page)}
    examples = [*gempin.read(*codes), *make_vectors.CHARTS, *gempin.parse(*blocks("formats.md", "json"))]
    assert {chart.twin_key for chart in examples}.isdisjoint(chart.twin_key for chart in catalog.charts())


def test_every_link_leads_somewhere():
    for name, page in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page):
            path = (ROOT if (ROOT / name).exists() else ROOT / "docs") / target
            assert path.exists(), (name, target)
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in PAGES[
                path.name if target else name
            ].lower().replace(".", "").replace("-", " ")
