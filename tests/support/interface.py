"""Lists what programs can rely on, one promise a line: names, parameters, options and JSON keys.

At a release, run it and keep its output in `tests/data/releases/`. It uses only the public interface, so it runs on any
version.
"""

import dataclasses
import inspect
import json
import re
import subprocess
import sys
import tempfile
from importlib import import_module

PACKAGES = ("chartkit", "gyoku", "marker", "proofs", "catalog", "gempin")
CHARTS = "gyoku-5x5-060 marker-5x5-040 g4_05z825416zj6 m4x4_083vjy08502ddv nothing.txt"
RUNS = [
    "generate gyoku --size 4",
    "generate marker --size 4",
    *(f"{command} {CHARTS}" for command in ("solve", "explain", "inspect", "show")),
    f"verify {CHARTS} --certificates proofs",
    f"recheck {CHARTS} --certificates proofs",
    "catalog list",
    "catalog init own --prefix moss",
    f"catalog add {CHARTS} --catalog own",
    "catalog verify --catalog own",
]


def promises():
    return {*names(), *options(), *json_keys()}


def names():
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            value = getattr(package, name)
            yield from described(f"{package.__name__}.{name}", value)
            if inspect.isclass(value) and is_ours(value):
                for member in members(value):
                    yield from described(f"{package.__name__}.{name}.{member}", getattr(value, member, None))
                bases = (base.__name__ for base in value.__mro__[1:-1] if issubclass(base, Exception))
                yield from (f"{package.__name__}.{name} is a {base}" for base in bases)


def is_ours(value):
    return getattr(value, "__module__", "").split(".")[0] in PACKAGES


def members(kind):
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    return [
        name for name in (*fields, *(n for base in kind.__mro__ if is_ours(base) for n in vars(base))) if name[0] != "_"
    ]


def described(name, value):
    yield name
    is_error = inspect.isclass(value) and issubclass(value, Exception)
    if not (inspect.isclass(value) or inspect.isroutine(value)) or not is_ours(value) or is_error:
        return
    required = []
    for place, each in enumerate(inspect.signature(value).parameters.values()):
        if each.kind != each.KEYWORD_ONLY:
            yield f"{name} takes {each.name} at {place}"
        if each.default is not each.empty:
            yield f"{name} may be given {each.name}"
        elif each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            required.append(each.name)
    yield f"{name} needs only ({', '.join(required)})"


def gempin(*arguments, folder=None):
    return subprocess.run(
        [sys.executable, "-m", "gempin", *arguments], capture_output=True, text=True, cwd=folder
    ).stdout


def options(*command):
    usage, _, commands = gempin(*command, "--help").partition("\nCommands:")
    for line in re.findall(r"(?m)^  (-.*?)(?:  |$)", usage):
        flags = re.findall(r"(?:^| )(--?[a-z][a-z-]*)", line)
        choices = [each for group in re.findall(r"\[(.*\|.*)\]", line) for each in group.split("|")]
        yield from (" ".join(["gempin", *command, flag]) for flag in flags)
        yield from (" ".join(["gempin", *command, flags[-1], choice]) for choice in choices)
    for name in re.findall(r"(?m)^  ([a-z]+)", commands):
        yield from options(*command, name)


def json_keys():
    with tempfile.TemporaryDirectory() as folder:
        for run in RUNS:
            words = run.split()
            command = " ".join(words[: 2 if words[0] == "catalog" else 1])
            for line in gempin(*words, *([] if "init" in words else ["--json"]), folder=folder).splitlines():
                yield from (f"gempin {command} --json gives {path}" for path in paths(json.loads(line)))


def paths(data, above=""):
    if isinstance(data, dict):
        for key, value in data.items():
            yield f"{above}.{key}"
            yield from paths(value, f"{above}.{key}")
    elif isinstance(data, list):
        for value in data:
            yield from paths(value, f"{above}[]")


if __name__ == "__main__":
    sys.stdout.writelines(f"{line}\n" for line in sorted(promises()))
