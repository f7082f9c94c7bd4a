#!/bin/sh
# Install from a git URL, which builds the wheel, and run the pipeline in a new project outside the
# checkout, with no venv activated.
set -eu
repo=$PWD
uv=$repo/.venv/bin/uv
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$uv" venv --quiet --python "$repo/.venv/bin/python" venv
"$uv" pip install --quiet --compile-bytecode --python venv --constraint "$repo/requirements.txt" \
    "git+file://$repo"
venv/bin/signsym init study --profile smoke
cd study
../venv/bin/dvc repro --quiet
test -s reports/latest/index.html
../venv/bin/signsym read work/generate_demo/scenes --json | grep -c '"confidence"'
echo "Installed from a git URL and ran"
