import itertools

import pytest

from gempin.web.assets import PACKAGE
from tests.support.browser import other_site

HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>A page</title>
<meta name="viewport" content="width=device-width"><script type="module" src="gempin/element.js"></script>
<script type="module">import * as gempin from "./gempin/index.js"; Object.assign(window, gempin);</script>
<script>
  heard = [];
  for (const type of ["gempin-move", "gempin-solved"])
    addEventListener(type, ({ detail }) => heard.push([type, detail]));
</script>"""


@pytest.fixture
def host(visit, tmp_path):
    (tmp_path / "gempin").symlink_to(PACKAGE)
    names = (f"{number}.html" for number in itertools.count())
    with other_site(tmp_path) as address:

        def open_page(body, *script, head=HEAD, **options):
            (tmp_path / (name := next(names))).write_text(head + body, encoding="utf-8")
            return visit(f"{address}/{name}", *script, site=address, **options)

        yield open_page
