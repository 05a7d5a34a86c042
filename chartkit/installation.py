"""Faults of an installation: a library that is missing, or a user's own file that hides one of Gempin's packages."""

from importlib.util import find_spec
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent
INSTALLED_AS = {"pysat": "python-sat", "pysolvers": "python-sat", "PIL": "pillow", "pypdfium2_raw": "pypdfium2"}


class ShadowedError(ImportError):
    """Another module hides one of Gempin's packages."""


def require_ours(*packages: str) -> None:
    for name in packages:
        spec = find_spec(name)
        if spec and spec.origin and Path(spec.origin).resolve().parent != HOME / name:
            raise ShadowedError(f"{spec.origin} hides Gempin's own package {name}: give it another name", name=name)


def missing_library(error: BaseException) -> str | None:
    """What to tell the user, if the error says that a library is not installed."""
    if not isinstance(error, ModuleNotFoundError) or not error.name:
        return None
    module = error.name.split(".")[0]
    if (HOME / module / "py.typed").exists():
        return None  # One of Gempin's own.
    name = INSTALLED_AS.get(module, module)
    return f"this needs the package {name}, which is not installed; install Gempin again with its dependencies"
