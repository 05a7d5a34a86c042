"""Make or refresh .venv with the tested versions. `dev` adds the tools for tests and CI."""

import fcntl
import hashlib
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
STAMP = VENV / "gempin-stamp"


def main() -> int:
    level = "dev" if "dev" in sys.argv[1:] else "run"
    # The path counts too: a virtual environment does not survive being moved.
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")] + [bytes(ROOT)]
    digest = hashlib.sha256(b"\0".join(inputs)).hexdigest()
    if is_fresh(digest, level):
        return 0
    # Both ends of a pipe may get here at once.
    with (ROOT / ".venv.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if is_fresh(digest, level):
            return 0
        print(f"Setting up {VENV}, which takes about a minute ...", flush=True)
        if not is_fresh(digest, "run"):
            venv.create(VENV, clear=True, with_pip=True, symlinks=True)
        install = [str(VENV / "bin" / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        target = ".[dev]" if level == "dev" else "."
        install += ["-c", "constraints.txt", "-e", target]
        pip = subprocess.run(install, cwd=ROOT, capture_output=True, text=True, check=False)
        if pip.returncode:
            print(f"{pip.stdout}{pip.stderr}Gempin could not be installed; pip's message is above.")
            return 2
        STAMP.write_text(f"{digest} {level}")
    return 0


def is_fresh(digest: str, level: str) -> bool:
    if not all(path.exists() for path in (STAMP, VENV / "bin" / "python", VENV / "bin" / "gempin")):
        return False
    return STAMP.read_text() in (f"{digest} {level}", f"{digest} dev")


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
