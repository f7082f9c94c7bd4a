#!/bin/sh
# Install from a wheel and from a git URL, outside the checkout, and run the pipeline in a new
# project with no venv activated.
set -eu
repo=$PWD
uv=$repo/.venv/bin/uv
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$uv" build --quiet --wheel --out-dir "$scratch"

for source in "$scratch"/*.whl "git+file://$repo"; do
    place=$(mktemp -d "$scratch/XXXXXX")
    cd "$place"
    "$uv" venv --quiet --python "$repo/.venv/bin/python" venv
    "$uv" pip install --quiet --compile-bytecode --python venv --constraint "$repo/requirements.txt" "$source"
    venv/bin/signsym init study --profile smoke
    (cd study && ../venv/bin/dvc repro --quiet)
    test -s study/reports/latest/index.html
    venv/bin/signsym read study/work/generate_demo/scenes --json | grep -c '"confidence"'
    echo "Installed from $source and ran"
done
