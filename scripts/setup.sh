# shellcheck shell=sh disable=SC2154
# Sourced by the other scripts, with $root set. Makes $root/.venv if it is missing or stale.

for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python ""; do
    if [ -z "$python" ]; then
        echo "Gempin needs Python 3.11, 3.12, 3.13 or 3.14, and none of them is on the PATH." >&2
        echo "Install one, or name it: PYTHON=/path/to/python3.14" >&2
        exit 2
    fi
    if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; then
        break
    fi
done
"$python" "$root/scripts/make_venv.py" "$@" </dev/null >&2 || exit
