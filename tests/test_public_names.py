"""What the packages export is complete enough to annotate a program with."""

import ast
import doctest
import inspect
import re
import subprocess
import sys
from importlib import import_module
from typing import Annotated, get_origin

import pytest

from tests.support.helpers import ROOT

PACKAGES = ["chartkit", "gyoku", "marker", "proofs", "catalog", "gempin"]
PUBLIC = {
    f"{package}.{name}": getattr(import_module(package), name)
    for package in PACKAGES
    for name in import_module(package).__all__
    if name != "__version__"
}


def definitions():
    """The classes and aliases that a module defines at its top."""
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    nodes = [node for path in paths for node in ast.parse(path.read_text(encoding="utf-8")).body]
    aliases = [node for node in nodes if isinstance(node, ast.Assign) and "TypeVar" not in ast.dump(node.value)]
    return {ast.unparse(node.targets[0]) for node in aliases} | {n.name for n in nodes if isinstance(n, ast.ClassDef)}


def is_ours(value):
    return (inspect.isclass(value) or inspect.isfunction(value)) and value.__module__.split(".")[0] in PACKAGES


def members(value):
    if not inspect.isclass(value):
        return {}
    own = {name: each for kind in value.__mro__[::-1] if is_ours(kind) for name, each in vars(kind).items()}
    kinds = ("function", "classmethod", "property", "cached_property")
    return {name: getattr(value, name) for name in own if name[0] != "_" and type(own[name]).__name__ in kinds}


def annotations(function):
    """As written. Those of a request's fields are resolved, so only their classes have names."""
    if signature := getattr(function, "__signature__", None):
        hints = [signature.return_annotation, *(each.annotation for each in signature.parameters.values())]
        return [str(hint.__origin__ if get_origin(hint) is Annotated else hint) for hint in hints]
    function = getattr(function, "fget", None) or getattr(function, "func", function)
    node = ast.parse(inspect.cleandoc("\n" + inspect.getsource(function))).body[0]
    hints = (node.returns, *(each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg)))
    return [ast.unparse(hint) for hint in hints if hint]


def test_every_type_in_a_public_signature_is_exported():
    used = set()
    for value in filter(is_ours, PUBLIC.values()):
        for function in members(value).values() if inspect.isclass(value) else [value]:
            used.update(word for each in annotations(function) for word in re.findall(r"\b[A-Z]\w+", each))
        if inspect.isclass(value):
            fields = re.findall(r"(?m)^    [a-z]\w*: (.*?)(?: =|$)", inspect.getsource(value))
            used.update(re.findall(r"\b[A-Z]\w+", " ".join(fields)))
    assert {"Solution", "Grade", "Shape", "Verdict"} <= used
    assert used & definitions() <= {name.split(".")[1] for name in PUBLIC}


def test_the_calls_in_docstrings_hold():
    modules = {inspect.getmodule(value) for value in PUBLIC.values() if is_ours(value)}
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 15


def run_beside(folder, script):
    (folder / "mine.py").write_text(script)
    return subprocess.run([sys.executable, "mine.py"], cwd=folder, capture_output=True, text=True)


def test_a_users_folders_do_not_hide_the_packages(tmp_path):
    for name in PACKAGES:
        (tmp_path / name).mkdir()
    ran = run_beside(tmp_path, "import catalog, gempin; print(gempin.verify(catalog.load('gyoku-4x4-001')).verdict)")
    assert (ran.stdout, ran.stderr) == ("unique\n", "")


@pytest.mark.parametrize(
    ("name", "script"),
    [("catalog", "import gempin; gempin.verify"), ("marker", "import catalog"), ("marker", "from gempin import read")],
)
def test_a_users_module_that_hides_a_package_is_named(tmp_path, name, script):
    (tmp_path / f"{name}.py").write_text("print('this must not run')")
    ran = run_beside(tmp_path, script)
    assert ran.stdout == ""
    assert ran.stderr.endswith(f"{tmp_path / name}.py hides Gempin's own package {name}: give it another name\n")
    command = subprocess.run([sys.executable, "-m", "gempin", "--help"], cwd=tmp_path, capture_output=True, text=True)
    assert (command.returncode, len(command.stderr.splitlines())) == (2, 1)


def test_a_command_does_not_load_the_others(tmp_path):
    script = "import sys, gempin.cli.verify, gempin.cli.catalog; print('gempin.api' in sys.modules)"
    assert run_beside(tmp_path, script).stdout == "False\n"
