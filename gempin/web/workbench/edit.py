"""Starting the workbench, for the command and for a program alike."""

import os
import threading
import webbrowser
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated

from catalog.catalogs import Catalog
from catalog.contents import Contents, Folder
from chartkit.errors import RequestError
from chartkit.option_fields import Option
from chartkit.puzzle import Puzzle
from chartkit.sketch import Sketch
from gempin.files.output import check_output
from gempin.files.reader import read_sources
from gempin.options import FileName, Reading, Timeout, path
from gempin.validation import takes
from gempin.web.workbench.drawings import MOST_OFFERED, drawings_in
from gempin.web.workbench.saving import SaveFile
from proofs.verdict import DEFAULT_TIMEOUT

PORT = 8341
"""A browser keeps drawings by port, so the same one is taken whenever it is free."""


@dataclass(frozen=True)
class EditRequest(Reading):
    source: Puzzle | Sketch | FileName | None = None
    _: KW_ONLY
    port: Annotated[int | None, Option(f"0 picks one.  [default: {PORT}, if free]", "P", least=0, most=65535)] = None
    browser: Annotated[bool, Option("Only print the address.", flag="no-browser")] = True
    output: Annotated[
        FileName | None, Option("Where Save writes. With no SOURCE, it is opened.", "FILE", read=path)
    ] = None
    catalog: Annotated[Folder | None, Option("The catalog that charts can be added to.", "DIR", read=path)] = None
    timeout: Timeout = DEFAULT_TIMEOUT
    on_ready: Callable[[str], object] | None = None


@takes(EditRequest)
def edit(asked: EditRequest) -> None:
    """Serve the workbench until Ctrl-C, as `gempin edit` does. `on_ready` is given its address.

    `source` is a chart, a sketch, or a source as `read` takes one. Raises ChartError if it cannot be read, and
    RequestError if `output` cannot be saved to. `encoding` and `on_note` are as for `read`.
    """
    # Late, because the web framework is slow to load.
    from gempin.web.common import http
    from gempin.web.workbench.guard import HOST
    from gempin.web.workbench.server import Workbench, make_app

    source, port, encoding = asked.source, asked.port, asked.encoding
    file = _save_file(Path(asked.output), encoding) if asked.output else None
    folder = Path(asked.catalog) if asked.catalog else None
    if folder:
        Contents.of(folder).require_sound()
    bench = Workbench((), file, folder, asked.timeout, encoding=encoding)
    if isinstance(source, Puzzle | Sketch):
        bench.drawings = [source]
    elif name := source or (file.path if file and file.content().strip() else None):
        catalogs = [Catalog(folder), None] if folder else []
        items = list(islice(read_sources([os.fspath(name)], *catalogs, encoding=encoding), MOST_OFFERED + 1))
        bench.drawings = drawings_in(items)
        for item in items:
            if item.note:
                asked.tell(f"{item.place}: {item.note}")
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
        if asked.on_ready:
            asked.on_ready(address)
        if asked.browser:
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
