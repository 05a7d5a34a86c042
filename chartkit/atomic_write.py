"""The one way in which Gempin writes a file: to a hidden file first, which is then renamed into place.

A hidden file that a killed writer left behind is cleared by the next write. Its name follows from the target's and a
number, so it is found without listing the folder. A live writer holds a lock on its file, which the system lifts when
the writer dies. On Windows an open file cannot be removed, which does as well.
"""

import hashlib
import io
import os
import shutil
import sys
from contextlib import closing, suppress
from itertools import count
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    with closing(TemporaryFile(path)) as temporary:
        write_all(temporary.stream, content)
        temporary.rename(path, len(content))


def write_all(stream: io.FileIO, content: bytes) -> None:
    rest = memoryview(content)
    while rest:
        rest = rest[stream.write(rest) :]


class TemporaryFile:
    """A new, empty file beside `target`. Close it when done, which removes it unless it was renamed."""

    def __init__(self, target: Path) -> None:
        digest = hashlib.sha256(os.fsencode(target.name)).hexdigest()[:12]
        paths = (target.with_name(f".gempin-{digest}-{number}.tmp") for number in count())
        for path in paths:
            _remove_if_abandoned(path)
            with suppress(FileExistsError):
                self.stream, self._path = io.FileIO(path, "x"), path
                if _lock(self.stream, path):
                    break
                self.stream.close()  # Another writer took it for abandoned before it was locked.
        while _remove_if_abandoned(next(paths)):
            pass
        self._is_renamed = False

    def rename(self, target: Path, length: int) -> None:
        """Put its first `length` bytes in place of `target`, once they are on the disk."""
        self.stream.truncate(length)
        _sync(self.stream.fileno())
        if target.exists():
            shutil.copymode(target, self._path)
        self._close_on_windows()
        os.replace(self._path, target)
        self._is_renamed = True
        sync_folder(target.parent)

    def close(self) -> None:
        with self.stream:
            if not self._is_renamed:
                self._close_on_windows()
                self._path.unlink(missing_ok=True)

    def _close_on_windows(self) -> None:
        """Elsewhere the lock must last until the name is given up."""
        if sys.platform == "win32":
            self.stream.close()


def _remove_if_abandoned(path: Path) -> bool:
    """Returns whether there was a file, abandoned or not."""
    if not os.path.lexists(path):
        return False
    with suppress(OSError):
        if sys.platform == "win32":
            path.unlink()
        else:
            with io.FileIO(path) as stream:
                if _lock(stream, path):
                    path.unlink()
    return True


def _lock(stream: io.FileIO, path: Path) -> bool:
    """Whether nobody else holds the file, and it still has this name."""
    if sys.platform == "win32":
        return True
    import fcntl

    try:
        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:  # A file system without locks. Only the file's maker, who opened it to write, may go on.
        return stream.writable()
    try:
        return os.path.samestat(os.fstat(stream.fileno()), path.stat())
    except FileNotFoundError:
        return False


def sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. That cannot be asked for on Windows, or of a folder that may not be read."""
    if os.name == "posix" and os.access(folder, os.R_OK):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync does not wait for the drive. Not every file system can be asked to.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
