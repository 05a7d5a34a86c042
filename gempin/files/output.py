"""Writing a file so that a good one is never replaced by a half-written one."""

import io
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


class Output:
    def __init__(self, stream: io.FileIO, path: Path) -> None:
        self._stream, self._path = stream, path
        self.whole = True
        """Set it to False if something that was asked for is missing."""
        self.finished = 0
        """The bytes of the writes that went through. A full disk leaves a part of one more."""

    def write(self, content: str | bytes) -> None:
        data = memoryview(content.encode() if isinstance(content, str) else content)
        done = 0
        with _naming(self._path):
            while done < len(data):
                done += self._stream.write(data[done:])
        self.finished += done


@contextmanager
def output_file(path: Path, keep_partial: Callable[[Path], None] | None = None) -> Iterator[Output]:
    """The file appears, whole, when the block ends.

    With `keep_partial`, the writes that were finished before an interruption or an error are kept too, and it is
    told where: under the file's own name if that is free, and otherwise beside it.
    """
    if path.exists() and not path.is_file():
        with io.FileIO(path, "w") as stream:  # A pipe or a device, which must not be renamed over.
            yield Output(stream, path)
        return
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".gempin-{secrets.token_hex(6)}.tmp")
    with _naming(path):
        stream = io.FileIO(temporary, "x")
    output = Output(stream, path)
    try:
        yield output
    except BaseException:
        output.whole = False
        raise
    finally:
        try:
            with _naming(path), stream:
                if output.whole:
                    _publish(stream, output.finished, temporary, target)
                elif keep_partial and output.finished:
                    keep_partial(_publish(stream, output.finished, temporary, _free_name(target)))
        finally:
            temporary.unlink(missing_ok=True)


def _publish(stream: io.FileIO, length: int, temporary: Path, target: Path) -> Path:
    stream.truncate(length)
    os.fsync(stream.fileno())
    stream.close()
    if target.exists():
        shutil.copymode(target, temporary)
    os.replace(temporary, target)
    return target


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
