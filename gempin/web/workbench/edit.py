"""Starting the workbench, for the command and for a program alike."""

import os
import threading
import webbrowser
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from catalog.contents import Contents, Folder
from catalog.reader import Catalog
from chartkit.generating.request import RequestError
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from gempin.files.overwriting import check_output
from gempin.files.reader import read_sources
from gempin.files.reading import OnNote
from gempin.web.workbench.drawings import MOST_OFFERED, drawings_in
from gempin.web.workbench.saving import SaveFile
from proofs.verdict import DEFAULT_TIMEOUT

PORT = 8341
"""A browser keeps drawings by port, so the same one is taken whenever it is free."""


def edit(
    source: Puzzle | Sketch | str | os.PathLike[str] | None = None,
    *,
    port: int | None = None,
    browser: bool = True,
    output: str | os.PathLike[str] | None = None,
    catalog: Folder | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    on_ready: Callable[[str], object] | None = None,
    encoding: str | None = None,
    on_note: OnNote | None = None,
) -> None:
    """Serve the workbench until Ctrl-C, as `gempin edit` does. `on_ready` is given its address.

    `source` is a chart, a sketch, or a source as `read` takes one. Raises ChartError if it cannot be read, and
    RequestError if `output` cannot be saved to. `encoding` and `on_note` are as for `read`.
    """
    # Late, because the web framework is slow to load.
    from gempin.web.common import http
    from gempin.web.workbench.guard import HOST
    from gempin.web.workbench.server import Workbench, make_app

    file = None if output is None else _save_file(Path(output), encoding)
    folder = None if catalog is None else Path(catalog)
    if folder:
        Contents.of(folder).require_sound()
    bench = Workbench((), file, folder, timeout, encoding=encoding)
    if isinstance(source, Puzzle | Sketch):
        bench.drawings = [source]
    elif name := source or (file.path if file and file.content().strip() else None):
        catalogs = [Catalog(folder), None] if folder else []
        items = list(islice(read_sources([os.fspath(name)], *catalogs, encoding=encoding), MOST_OFFERED + 1))
        bench.drawings = drawings_in(items)
        for item in items:
            if item.note and on_note:
                on_note(f"{item.place}: {item.note}")
    if file and not isinstance(source, Puzzle | Sketch):
        bench.follows_output = source is None or os.path.realpath(source) == os.path.realpath(file.path)
    try:
        listener, site = http.listen(HOST, PORT if port is None else port)
    except OSError:
        if port is not None:
            raise
        listener, site = http.listen(HOST, 0)
    with listener:
        app, address = make_app(bench, listener.getsockname()[1]), f"{site}{bench.secret}/"
        if on_ready:
            on_ready(address)
        if browser:
            # A browser that runs in the terminal would otherwise keep the server from starting.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        http.serve(app, listener, bench.closing.set)


def _save_file(path: Path, encoding: str | None) -> SaveFile:
    """It is checked now, and not after an hour of drawing."""
    check_output(path)
    folder = Path(os.path.realpath(path)).parent
    if str(path) == "-" or path.suffix.lower() in (".pdf", ".svg", ".png") or (path.exists() and not path.is_file()):
        raise RequestError(f"the workbench saves to a text or JSON file, and {path} is none")
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise RequestError(f"{path} cannot be saved, since {folder} is no folder that can be written to")
    return SaveFile(path, encoding)
