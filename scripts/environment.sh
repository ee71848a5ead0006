# Sourced by the other scripts, from the top of the checkout. `prepare FLAG` makes .venv if need be, and puts it
# on the PATH. With -r it holds every pinned tool; with -c, only what finishpost needs, at the pinned versions.
# shellcheck shell=bash

find_python() {
    for candidate in python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "finishpost needs Python 3.11 or later, and there is none on the PATH. See https://www.python.org." >&2
    return 1
}

prepare() {
    local wanted stamp=".venv/prepared$1"
    wanted="$PWD $(cat requirements-dev.txt pyproject.toml | cksum)"
    if [ ! -f .venv/pyvenv.cfg ]; then
        local python
        python=$(find_python)
        "$python" -m venv .venv || { rm -rf .venv; return 1; }
    fi
    PATH="$PWD/.venv/bin:$PWD/.venv/Scripts:$PATH"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Setting up .venv ..."
        python -m pip install --quiet --disable-pip-version-check "$1" requirements-dev.txt --editable .
        echo "$wanted" > "$stamp"
    fi
}

# Installs ESLint and tsc, at the locked versions.
prepare_node() {
    local wanted stamp=node_modules/.prepared
    wanted=$(cksum < package-lock.json)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Setting up node_modules ..."
        npm ci --loglevel=error --no-audit --no-fund
        echo "$wanted" > "$stamp"
    fi
}
