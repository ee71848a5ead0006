#!/bin/sh
exec /Users/gm/.local/share/uv/tools/finishpost/bin/python -P -m generator.cli desk --club "$(dirname "$0")"
