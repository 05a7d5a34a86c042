"""HTML from the templates in `templates/`, which escape all that they are given."""

import base64
import hashlib
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING

from chartkit.drawing.svg import svg
from chartkit.words import one_line, plural

if TYPE_CHECKING:
    from jinja2 import Environment


def render(name: str, **values: object) -> str:
    return _environment().get_template(name).render(values)


def source(name: str) -> str:
    return resources.files("gempin").joinpath("templates", name).read_text(encoding="utf-8")


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Late, because it is slow to load.
    from markupsafe import Markup

    loader = PackageLoader("gempin")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "one_line": one_line,
        "plural": plural,
        "svg": lambda picture: Markup(svg(picture)),
        "base64": lambda content: base64.b64encode(content).decode(),
        "sha256": lambda text: hashlib.sha256(text.encode()).digest(),
        "source": lambda name: Markup(source(name)),
    }
    return environment
