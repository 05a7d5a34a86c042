"""Gempin's packages have common names, and a user's own file of such a name is found first."""

from importlib.util import find_spec
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent


class ShadowedError(ImportError):
    """Another module hides one of Gempin's packages."""


def require_ours(*packages: str) -> None:
    for name in packages:
        spec = find_spec(name)
        if spec and spec.origin and Path(spec.origin).resolve().parent != HOME / name:
            raise ShadowedError(f"{spec.origin} hides Gempin's own package {name}: give it another name", name=name)
