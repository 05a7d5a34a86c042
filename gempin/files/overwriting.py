"""The files that no command may write over: its own inputs, and those of any catalog."""

import os
from collections.abc import Iterable
from pathlib import Path

from catalog.store import FILE_NAMES, is_catalog
from chartkit.errors import RequestError
from gempin.files.reader import files_of


def check_output(output: str | os.PathLike[str] | None, inputs: Iterable[object] = ()) -> None:
    """Call it before any work. `inputs` are sources and other files; what is no path is passed over."""
    if output is None or os.fspath(output) == "-":
        return
    # Either the name or what it links to may be the catalog's.
    for path in (Path(output), Path(os.path.realpath(output))):
        if path.name.lower() in FILE_NAMES and is_catalog(path.parent):
            advice = "name another file; gempin catalog add puts charts into a catalog"
            raise RequestError(f"{output} is one of a catalog's own files, so it is not written over; {advice}")
    if os.path.isfile(output) and any(
        os.path.isfile(each) and os.path.samefile(each, output) for each in files_of(inputs)
    ):
        raise RequestError(f"{output} is also read by this command, so it is not written over; name another file")
