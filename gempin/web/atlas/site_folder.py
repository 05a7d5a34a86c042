"""Writing a static site over the last one. Its manifest says which of the folder's files are the site's own."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from chartkit.errors import RequestError
from chartkit.games import GAMES
from chartkit.installation import HOME
from gempin.files.output import write_file
from gempin.web.assets import MEDIA_TYPES, assets_of, static_files
from gempin.web.atlas.edition import DATA, FORMAT, SCORES, Edition, score_of_card
from gempin.web.atlas.pages import GENERATOR, INDEX, NOT_FOUND, Pages
from gempin.workers.parallel_map import Workers

MANIFEST = "gempin-files.json"

FOLDER = "hints"
LIST = f"{FOLDER}/files.json"
VERSION = 1
"""As in the package's `hints.js`."""

PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
INSTALL = "npm install pyodide@314"


def write_edition(
    folder: Path, edition: Edition, jobs: int | None = 1, hints: Mapping[str, bytes] | None = None
) -> None:
    """It removes what an earlier run wrote and this one does not. No other file is touched."""
    earlier = _own_files(folder)
    with Workers(jobs) as workers:
        scores = dict(zip((card.chart.code for card in edition.cards), workers.map(score_of_card, edition.cards)))
    # In this order, a folder that is served meanwhile never names a file that it lacks.
    files = {f"{assets_of('atlas')}/{name}": content for name, content in static_files("atlas").items()}
    files |= {**(hints or {}), SCORES: edition.scores(scores), DATA: edition.data(served=False, own_hints=bool(hints))}
    files |= {name: make() for name, make in reversed(Pages(edition).by_name.items())}
    if (folder / NOT_FOUND).exists() and GENERATOR not in (folder / NOT_FOUND).read_bytes():
        # The owner's own does as well, even if it has taken the place of ours.
        files.pop(NOT_FOUND, None)
        earlier.discard(NOT_FOUND)
    _write(folder, files, earlier)


def _write(folder: Path, files: Mapping[str, bytes], earlier: set[str]) -> None:
    changed = [name for name, content in files.items() if not _holds(folder / name, content)]
    for path in (folder / name for name in changed if name not in earlier and (folder / name).exists()):
        raise FileExistsError(f"{path} is not part of a Gempin site, and would be overwritten")
    folder.mkdir(parents=True, exist_ok=True)
    # A file is listed before it is written and until it is removed, so a run that is killed loses track of none.
    _list(folder, earlier | set(files))
    for name in changed:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(folder / name, files[name])
    for name in earlier - set(files):
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # At the first that holds anything else.
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    _list(folder, files)


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _list(folder: Path, names: Iterable[str]) -> None:
    if not _holds(folder / MANIFEST, content := json.dumps(sorted(names), indent=0).encode()):
        write_file(folder / MANIFEST, content)


def _own_files(folder: Path) -> set[str]:
    if (folder / MANIFEST).exists():
        with suppress(ValueError):
            names = json.loads((folder / MANIFEST).read_bytes())
            if isinstance(names, list) and all(isinstance(name, str) and _is_inside(folder, name) for name in names):
                return set(names)
        raise RequestError(f"{folder / MANIFEST} is damaged, so the site's files are unknown; write to an empty folder")
    # A site of 1.3.0 or earlier has no manifest, and no version in its scripts' addresses.
    if (folder / DATA).is_file() and (folder / DATA).read_bytes().startswith(f'{{"format":"{FORMAT}"'.encode()):
        scripts = (path for page in ("common", "atlas") for path in (folder / page / "static").rglob("*"))
        ours = (path.relative_to(folder).as_posix() for path in scripts if path.suffix in MEDIA_TYPES)
        return {INDEX, DATA, SCORES, *ours}
    return set()


def _is_inside(folder: Path, name: str) -> bool:
    return not Path(name).is_absolute() and (folder / name).parent.resolve().is_relative_to(folder.resolve())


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
