"""Writing a file so that a good one is never replaced by a half-written one."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO


@dataclass
class Output:
    stream: BinaryIO
    whole: bool = True
    """Set it to False if something that was asked for is missing."""

    def write(self, text: str) -> None:
        self.stream.write(text.encode())


@contextmanager
def output_file(path: Path, keep_partial: Callable[[Path], None] | None = None) -> Iterator[Output]:
    """The file appears, whole, when the block ends.

    With `keep_partial`, what was finished before an interruption is kept too, and it is told where: under the
    file's own name if that is free, and otherwise beside it.
    """
    if path.exists() and not path.is_file():
        with path.open("wb") as stream:  # A pipe or a device, which must not be renamed over.
            yield Output(stream)
        return
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".gempin-{secrets.token_hex(6)}.tmp")
    try:
        try:
            stream = temporary.open("xb")
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from error
        with stream:
            output = Output(stream)
            try:
                yield output
            except OSError:
                raise
            except BaseException:
                output.whole = False
                _publish(output, temporary, target, keep_partial)
                raise
            _publish(output, temporary, target, keep_partial)
    finally:
        temporary.unlink(missing_ok=True)


def _publish(output: Output, temporary: Path, target: Path, keep_partial: Callable[[Path], None] | None) -> None:
    if not output.whole:
        if not keep_partial or not output.stream.tell():
            return
        wanted, number = target, 1
        while target.exists():
            target = wanted.with_name(f"{wanted.name}.partial{number if number > 1 else ''}")
            number += 1
    output.stream.flush()
    os.fsync(output.stream.fileno())
    output.stream.close()
    if target.exists():
        shutil.copymode(target, temporary)
    os.replace(temporary, target)
    if not output.whole and keep_partial:
        keep_partial(target)
