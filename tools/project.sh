#!/bin/sh
# Bring runs/<profiles> up to today's code, on the data in SIGNSYM_DATA or else on downloads.
# The parameters that were changed there stay, and so do its profiles.
set -e
folder=runs/$(echo "$*" | tr ' ' -)
if [ -z "$SIGNSYM_DATA" ]; then
    export SIGNSYM_DATA=data/sets
    for name in icdar03 flickr27 sesyd-models; do .venv/bin/signsym data get $name; done
fi
if [ "$1" = real ] && [ ! -d "$SIGNSYM_DATA/sesyd-crops" ]; then
    set -- "$@" no-crops
elif grep -qs '^study: .*no-crops' "$folder/params.yaml"; then
    echo "$folder was made without the floor-plan crops: move it away to use them" >&2
fi
# shellcheck disable=SC2046
.venv/bin/signsym init "$folder" --update $(printf -- '--profile %s ' "$@")
# With one cache, the studies share the stages that they have in common.
cd "$folder" && ../../.venv/bin/dvc config --local cache.dir ../.cache
