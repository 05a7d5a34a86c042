"""Writing a file: never half of one, and never over an input or a catalog's own."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from catalog.store import FILE_NAMES, is_catalog
from chartkit.atomic_write import TemporaryFile, write_all
from chartkit.errors import RequestError
from gempin.files.reader import files_of

MOST_LINKS = 40


class Output:
    def __init__(self, stream: io.FileIO, path: Path) -> None:
        self._stream, self._path = stream, path
        self.whole = True
        """Set it to False if something that was asked for is missing."""
        self.finished = 0
        """The bytes of the writes that went through. A full disk leaves a part of one more."""

    def write(self, content: str | bytes) -> None:
        data = content.encode() if isinstance(content, str) else content
        with _naming(self._path):
            write_all(self._stream, data)
        self.finished += len(data)


@contextmanager
def output_file(path: Path, keep_partial: Callable[[Path], None] | None = None) -> Iterator[Output]:
    """The file appears, whole, when the block ends.

    With `keep_partial`, the writes that were finished before an interruption or an error are kept too, and it is
    told where: under the file's own name if that is free, and otherwise beside it.
    """
    check_output(path)
    with _naming(path):
        direct = _open_directly(path)
    if direct:
        with direct:
            yield Output(direct, path)
        return
    target = Path(os.path.realpath(path))
    with _naming(path):
        temporary = TemporaryFile(target)
    output = Output(temporary.stream, path)
    try:
        yield output
    except BaseException:
        output.whole = False
        raise
    finally:
        with _naming(path), closing(temporary):
            if output.whole:
                temporary.rename(target, output.finished)
            elif keep_partial and output.finished:
                kept = _free_name(target)
                temporary.rename(kept, output.finished)
                keep_partial(kept)


def _open_directly(path: Path) -> io.FileIO | None:
    """A pipe, a device or an open descriptor, which must not be renamed over. None for any other path."""
    link = path.absolute()
    for _ in range(MOST_LINKS):
        # `/dev/stdout` leads to such a name. Opening it afresh would empty a file that the shell appends to.
        if link.name.isdigit() and os.path.realpath(link.parent) == os.path.realpath("/dev/fd"):
            return io.FileIO(int(link.name), "w", closefd=False)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return io.FileIO(path, "w") if path.exists() and not path.is_file() else None


def _free_name(wanted: Path) -> Path:
    path, number = wanted, 1
    while path.exists():
        path = wanted.with_name(f"{wanted.name}.partial{number if number > 1 else ''}")
        number += 1
    return path


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """An error names the file that the user asked for, and not the temporary one or none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def write_file(path: Path, content: str | bytes) -> None:
    with output_file(path) as output:
        output.write(content)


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
