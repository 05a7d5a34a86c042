"""The `gempin` command. Every way of ending has its exit code, and only a bug has a traceback."""

import os
import signal
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

WRONG_USAGE = 2
BUG = 4
"""As for a dispute: a crash must never look like a verdict."""


def main() -> NoReturn:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The caller has closed it.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115 - It lasts as long as the process.
    sys.exit(run())


def run(arguments: Sequence[str] | None = None) -> int:
    """Without `arguments`, click takes the command line itself, and on Windows expands wildcards in it."""
    stopped_by = []

    def stop(number: int, _frame: object) -> None:
        stopped_by.append(number)
        # A second signal must not break off the saving of what is finished.
        if len(stopped_by) == 1:
            raise KeyboardInterrupt

    before = {number: signal.signal(number, stop) for number in _stop_signals()}
    try:
        code = _load_and_dispatch(arguments)
    except BaseException:  # noqa: BLE001 - Ctrl-C inside a library can surface as any error.
        code = BUG
        if not stopped_by:
            traceback.print_exc()
            sys.stderr.write("gempin: this is a bug; nothing that was still to be checked has passed\n")
    if stopped_by:
        with suppress(OSError):  # After a hang-up there is no terminal to write to.
            os.write(2, b"gempin: interrupted\n")
        return 128 + stopped_by[0]
    for number, handler in before.items():
        signal.signal(number, handler)
    return code


def _load_and_dispatch(arguments: Sequence[str] | None) -> int:
    """The imports come this late so that Ctrl-C is handled while they load."""
    from chartkit.installation import ShadowedError, missing_library, require_ours

    try:
        require_ours("catalog", "proofs", "gyoku", "marker")
        from gempin.cli.group import dispatch

        return dispatch(arguments)
    except ImportError as error:
        if not (cause := error if isinstance(error, ShadowedError) else missing_library(error)):
            raise
        sys.stderr.write(f"gempin: {cause}\n")
        return WRONG_USAGE


def _stop_signals() -> list[signal.Signals]:
    # Windows has no SIGHUP, and `nohup` asks for it to be ignored.
    hangs_up = hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if hangs_up else [])]
