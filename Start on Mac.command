#!/bin/sh
# Double-click to start Seven Marks.
cd "$(dirname "$0")" || exit 1
# The python3 that comes with macOS is too old, so look for a newer one first.
PATH="/Library/Frameworks/Python.framework/Versions/Current/bin:/opt/homebrew/bin:/usr/local/bin:$PATH"
for python in python3 python3.14 python3.13 python3.12 python3.11; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" scripts/start.py --open "$@"
  fi
done
echo "Seven Marks needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and try again."
exit 1
