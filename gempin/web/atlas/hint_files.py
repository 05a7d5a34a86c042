"""The folder that gives a static site hints: Pyodide, the engine's own source, and the worker that runs the two."""

import hashlib
import io
import json
import zipfile
from pathlib import Path

from chartkit.errors import RequestError
from chartkit.games import GAMES
from chartkit.installation import HOME

FOLDER = "hints"
LIST = f"{FOLDER}/files.json"
VERSION = 1
"""As in the package's `hints.js`."""

PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
INSTALL = "npm install pyodide@314"


def hint_files(pyodide: Path) -> dict[str, bytes]:
    """By their names on the site, with their list last. A name changes with its content, so no cache mixes versions."""
    if missing := [name for name in PYODIDE if not (pyodide / name).is_file()]:
        advice = f"give the folder node_modules/pyodide that {INSTALL} makes"
        raise RequestError(f"`pyodide`: {pyodide} has no {missing[0]}; {advice}")
    # Many hosts do not know that .mjs is a script.
    contents = {name.replace(".mjs", ".js"): (pyodide / name).read_bytes() for name in PYODIDE}
    contents |= {"engine.zip": _engine(), "worker.js": (Path(__file__).parent / "hint-worker.js").read_bytes()}
    paths = {name: f"{hashlib.sha256(content).hexdigest()[:10]}-{name}" for name, content in contents.items()}
    listed = {name: {"path": paths[name], "size": len(content)} for name, content in contents.items()}
    files = {f"{FOLDER}/{paths[name]}": content for name, content in contents.items()}
    return files | {LIST: json.dumps({"version": VERSION, "files": listed}).encode()}


def _engine() -> bytes:
    """The same bytes for the same source. It holds no catalog, and so no chart of one."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for path in sorted(path for package in ("chartkit", *GAMES) for path in (HOME / package).rglob("*.py")):
            entry = zipfile.ZipInfo(path.relative_to(HOME).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()
