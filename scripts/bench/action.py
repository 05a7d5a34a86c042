"""The steps of action.yml on the published catalog, with an empty cache of uv and then with a full one."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent


def rows() -> Iterator[list[str]]:
    yield ["The action, on the 340 charts", "Install", "Verify", "Installed size"]
    with tempfile.TemporaryDirectory() as folder:
        for name in ("cold", "warm"):
            given = {"UV_CACHE_DIR": f"{folder}/cache", "RUNNER_TEMP": f"{folder}/{name}", "AGAINST": "HEAD"}
            given |= {"CATALOG": "catalog/published", "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
            install = _seconds("action-install", given)
            size = sum(path.lstat().st_size for path in Path(folder, name).rglob("*"))
            yield [f"A {name} cache", install, _seconds("action-verify", given), f"{size / 1e6:.0f} MB"]


def _seconds(script: str, given: dict[str, str]) -> str:
    started = time.perf_counter()
    subprocess.run([ROOT / "scripts" / script], cwd=ROOT, env=os.environ | given, check=True, capture_output=True)
    return f"{time.perf_counter() - started:.1f} s"
