#!/bin/sh
# Install what pip cannot, or print the one command that will. Usage: sh tools/system.sh PYTHON
python=$1
missing=
command -v tesseract >/dev/null || missing="$missing tesseract-ocr"
command -v git >/dev/null || missing="$missing git"
if [ ! -e .venv/ready ]; then
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        { echo "signsym needs Python 3.11 or later: run make PYTHON=python3.11" >&2; exit 1; }
    "$python" -c 'import ensurepip' 2>/dev/null || missing="$missing python3-venv"
fi
[ -z "$missing" ] && exit 0

if command -v apt-get >/dev/null; then
    [ "$(id -u)" = 0 ] || sudo="sudo -n"
    # shellcheck disable=SC2086
    $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $missing >/dev/null && exit 0
elif command -v brew >/dev/null; then
    brew install tesseract git && exit 0
fi
echo "Could not install$missing. Run: sudo apt-get update && sudo apt-get install -y$missing" >&2
exit 1
