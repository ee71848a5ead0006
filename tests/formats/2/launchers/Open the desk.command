#!/bin/sh
exec /home/gm/.local/share/uv/tools/finishpost/bin/python -P -m generator.cli desk --club "$(dirname "$0")"
