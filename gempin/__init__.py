"""Generate, prove, grade and convert Gyokuseki and Unique Marker charts."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gempin.api import *  # noqa: F403

    __version__: str
else:
    _ENGINE = "Game", "new_game", "picture", "resume"  # These need no other package.

    # Loaded at first use, so that the command can take charge of Ctrl-C before anything slow is imported.
    def __getattr__(name: str) -> object:
        # `from gempin import options` asks here first, and must not load all the rest.
        if name.isidentifier() and not find_spec(f"gempin.{name}"):
            exports = _exports("engine" if name in _ENGINE else "api")
            if name in exports or name == "__all__":
                # Kept, so that a call in a loop does not come through here each time.
                return globals().setdefault(name, exports.get(name, list(exports)))
        raise AttributeError(f"module 'gempin' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(_exports("api"))

    def _exports(module: str) -> dict[str, object]:
        import_module("chartkit.installation").require_ours("catalog", "proofs", "gyoku", "marker")
        public = {name: each for name, each in vars(import_module(f"gempin.{module}")).items() if name[0] != "_"}
        return public | {"__version__": import_module("chartkit.version").VERSION}
