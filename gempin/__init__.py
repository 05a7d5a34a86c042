"""Generate, prove, grade and convert Gyokuseki and Unique Marker charts."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gempin.api import *  # noqa: F403
else:
    _ENGINE = "Game", "new_game", "picture", "resume"  # These need no other package.

    # Loaded at first use, so that the command can take charge of Ctrl-C before anything slow is imported.
    def __getattr__(name: str) -> object:
        exports = _exports("engine" if name in _ENGINE else "api")
        if name not in ("__all__", *_ENGINE) and name not in exports.__all__:
            raise AttributeError(f"module 'gempin' has no attribute {name!r}")
        # Kept, so that a call in a loop does not come through here each time.
        return globals().setdefault(name, getattr(exports, name))

    def __dir__() -> list[str]:
        return list(_exports("api").__all__)

    def _exports(module: str) -> object:
        import_module("chartkit.installation").require_ours("catalog", "proofs", "gyoku", "marker")
        return import_module(f"gempin.{module}")
